// What a live page's script expects of its server-sent events. Both the gateway and browsers load this file.
import type { CardSize, Theme } from './card-catalog.js';

export interface Version {
  revision: number;
  day: string;
}

/** A piece of a page that the stream can replace: a card, or the name and date above the cards. */
export interface Part {
  id: string;
  hash: string;
  html: string;
}

export interface RenderedCard extends Part {
  size: CardSize;
  isHeading: boolean;
}

/** A dashboard drawn once, as JSON, by `renderDashboard`. Every page and event is put together from it. */
export interface RenderedDashboard extends Version {
  id: string;
  name: string;
  theme: Theme;
  /** Changes with anything that parts cannot carry: which cards, their order and sizes, the theme. */
  layout: string;
  masthead: Part;
  cards: RenderedCard[];
}

export interface CardsEvent extends Version {
  layout: string;
  /** Every part, with `html` only where this stream has not had it yet. */
  parts: (Omit<Part, 'html'> & { html?: string })[];
}

/** Each event's name, and its data as JSON. */
export interface StreamEvents {
  /** In full as soon as a stream opens, then on each change. */
  cards: CardsEvent;
  /** Every `BEAT_MS`, and only after the store has confirmed this version: silence marks a screen as cut off. */
  beat: Version;
  /** The page's address now shows something else (unshared, unpaired, moved), so the script loads it. */
  reload: Record<string, never>;
  /** There is no room for this stream. It ends after its first `cards`, and the script returns in `FULL_RETRY_MS`. */
  full: Record<string, never>;
}

export const BEAT_MS = 15_000;
/** Two beats missed. */
export const SILENCE_MS = BEAT_MS * 2.5;
export const FULL_RETRY_MS = 30_000;

/** Backs off to 15 seconds, each time at a random point, so that screens do not all return at once. */
export function retryDelay(failures: number): number {
  return Math.min(15_000, 500 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** How long a TV shows each page, with script or without. */
export const PAGE_SECONDS = 20;

/** A day rolls over with no new revision, and a change of zone can turn the day back with one. */
export function isOlder(version: Version, than: Version): boolean {
  return version.revision === than.revision ? version.day < than.day : version.revision < than.revision;
}

/** The event that takes a viewer from `previous` (none: a stream just opened) to `next`. */
export function cardsEvent(next: RenderedDashboard, previous?: RenderedDashboard): CardsEvent {
  const sent = new Map(previous && [previous.masthead, ...previous.cards].map(({ id, hash }) => [id, hash]));
  const parts = [next.masthead, ...next.cards].map(({ id, hash, html }) =>
    sent.get(id) === hash ? { id, hash } : { id, hash, html },
  );
  return { revision: next.revision, day: next.day, layout: next.layout, parts };
}
