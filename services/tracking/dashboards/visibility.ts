// Who sees which cards. A change to a topic never edits a dashboard: its effect is worked out here, on reading.
import { LIMITS } from '#shared/contracts/limits.js';
import type { Audience } from '#shared/contracts/screens.js';
import type { Parts } from '../ledger/ledger.js';
import { findTopic, inOrder, type Topic } from '../topics/topic.js';
import { type Card, type Dashboard, findDashboard } from './dashboard.js';

/** A card that shows, with the topic that its id now stands for. */
export interface PlacedCard {
  card: Card;
  topic?: Topic;
}

function storedCards(topics: Topic[], dashboard: Dashboard): PlacedCard[] {
  return dashboard.cards.flatMap((card): PlacedCard[] => {
    if (card.topicId === undefined) return [{ card }];
    const topic = findTopic(topics, card.topicId);
    if (!topic || topic.archived) return [];
    // The topic that this one was merged into has an automatic card of its own.
    return card.automatic && topic.id !== card.topicId ? [] : [{ card, topic }];
  });
}

/** The topics that home would add a card for, if it has room. */
export function topicsWithoutCard(topics: Topic[], home: Dashboard): Topic[] {
  if (!home.isHome) return [];
  const covered = new Set([
    ...storedCards(topics, home).map(({ topic }) => topic?.id),
    ...(home.dismissed ?? []),
  ]);
  return inOrder(topics).filter((topic) => !topic.archived && !covered.has(topic.id));
}

function ownersCards(topics: Topic[], dashboard: Dashboard): PlacedCard[] {
  const stored = storedCards(topics, dashboard);
  const added = topicsWithoutCard(topics, dashboard)
    .slice(0, Math.max(0, LIMITS.cardsPerDashboard - stored.length))
    .map((topic): PlacedCard => ({
      card: { id: `k_${topic.id}`, topicId: topic.id, automatic: true },
      topic,
    }));
  return [...stored, ...added];
}

function outsidersCards(topics: Topic[], dashboard: Dashboard): PlacedCard[] {
  const sections: PlacedCard[][] = [[]];
  for (const placed of storedCards(topics, dashboard)) {
    if (placed.card.widget === 'heading') sections.push([]);
    sections.at(-1)?.push(placed);
  }
  return sections.flatMap((section) => {
    const kept = section.filter(({ card, topic }) => !card.automatic && !topic?.private);
    // A heading over nothing but what is left out would tell what that is.
    const isBare = kept.length < section.length && kept.every(({ card }) => card.widget === 'heading');
    return isBare ? [] : kept;
  });
}

/** All that is drawn, a checklist's items too, comes from these and from nothing else. */
export function cardsOn({ topics }: Parts, dashboard: Dashboard, audience: Audience): PlacedCard[] {
  return audience === 'owner' ? ownersCards(topics, dashboard) : outsidersCards(topics, dashboard);
}

/** Ready to be edited: home's automatic cards are stored, and the oldest of too many hidden cards are dropped. */
export function withOwnersCards({ topics }: Parts, dashboard: Dashboard): Dashboard {
  const visible = ownersCards(topics, dashboard).map(({ card }) => card);
  // Those of archived and deleted topics, which show again if the topic comes back.
  const hidden = dashboard.cards.filter((card) => !visible.includes(card)).slice(-LIMITS.topics);
  const kept = dashboard.cards.filter((card) => visible.includes(card) || hidden.includes(card));
  return { ...dashboard, cards: [...kept, ...visible.filter((card) => !kept.includes(card))] };
}

export function isShown({ links, tvs }: Parts, { id }: Dashboard): boolean {
  return links.some((link) => link.id === id) || tvs.some((tv) => tv.dashboardId === id);
}

/** Each link and TV, with each topic whose entries it shows. */
function exposures(parts: Parts): string[] {
  const outlets = [
    ...parts.links.map(({ slug, id }) => ({ outlet: slug, dashboardId: id })),
    ...parts.tvs.map(({ key, dashboardId }) => ({ outlet: key, dashboardId })),
  ];
  return outlets.flatMap(({ outlet, dashboardId }) => {
    const dashboard = findDashboard(parts.dashboards, dashboardId);
    const topics = dashboard
      ? outsidersCards(parts.topics, dashboard).flatMap(({ topic }) => topic ?? [])
      : [];
    const ids = [dashboardId, ...topics.flatMap(({ id, mergedIds = [] }) => [id, ...mergedIds])];
    return ids.map((id) => `${outlet} ${id}`);
  });
}

export function showsOutsidersMore(before: Parts, after: Parts): boolean {
  const seen = new Set(exposures(before));
  return exposures(after).some((exposure) => !seen.has(exposure));
}
