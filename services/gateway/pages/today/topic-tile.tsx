import type { VNode } from 'preact';
import type { Day } from '#shared/domain/day.js';
import { formatNumber } from '#shared/domain/format.js';
import type { Tone } from '#shared/views/view-models.js';
import type { Topic } from '../account-reads.js';
import { briefly, glanceAt, streakInWords } from '../topics/words.js';
import { Form } from '../ui/form.js';
import { Icon, type IconName } from '../ui/icon.js';

const TONE_ICONS: Partial<Record<Tone, IconName>> = { met: 'check', near: 'alert', over: 'alert' };

interface TileProps {
  topic: Topic;
  today: Day;
  amounts: number[];
}

function tapLabel(topic: Topic, value: number): string {
  if (topic.kind === 'rating') return formatNumber(value);
  if (topic.kind !== 'check') return `+${briefly(value, topic)}`;
  const isOnceADay = topic.polarity === 'build' && topic.goal?.direction !== 'at_most';
  return isOnceADay && !topic.progress?.value ? 'Mark done' : '+1';
}

function QuickLog({ topic, amounts }: Omit<TileProps, 'today'>): VNode {
  const form = { action: `/topics/${topic.id}/quick-log`, inline: true, inPlace: true };
  const isTyped = topic.kind === 'amount' || amounts.length === 0;
  return (
    <div class={`quick-log quick-${topic.kind}`}>
      {amounts.map((value) => (
        <Form {...form} id={`tap-${topic.id}-${value}`} values={{ tapped: value, shownUnit: topic.unit }}>
          <button class="button tap">
            {tapLabel(topic, value)}
            <span class="visually-hidden"> {topic.name}</span>
          </button>
        </Form>
      ))}
      {isTyped && (
        <Form {...form} id={`type-${topic.id}`} values={{ shownUnit: topic.unit }}>
          <div class="typed-amount">
            <input
              name="value"
              inputMode="decimal"
              autocomplete="off"
              required
              size={4}
              placeholder={amounts.length > 0 ? 'Other' : (topic.unit ?? 'Value')}
              aria-label={`${topic.name}: amount to log${topic.unit ? `, in ${topic.unit}` : ''}`}
            />
            <button class="button" aria-label={`Log this amount on ${topic.name}`}>
              <Icon name="plus" />
            </button>
          </div>
        </Form>
      )}
    </div>
  );
}

export function TopicTile({ topic, today, amounts }: TileProps): VNode {
  const { figure, caption, verdict, tone, share } = glanceAt(topic, today);
  const icon = TONE_ICONS[tone];
  return (
    <li class={`tile tile-${topic.kind} tile-${tone}`} id={`topic-${topic.id}`}>
      <div class="tile-line">
        <a class="tile-name" href={`/topics/${topic.id}`}>
          <bdi>{topic.name}</bdi>
          {topic.private && <Icon name="lock" />}
          {topic.private && <span class="visually-hidden"> (private)</span>}
        </a>
        <span class="tile-streak">{streakInWords(topic)}</span>
      </div>
      <div class="tile-line">
        <p class="tile-figure">
          <b>{figure}</b> <span>{caption}</span>
        </p>
        {(verdict ?? icon) && (
          <p class="tile-verdict">
            {icon && <Icon name={icon} />}
            {verdict}
          </p>
        )}
      </div>
      {share !== undefined && <progress value={share} max={1} aria-hidden="true" />}
      <QuickLog topic={topic} amounts={amounts} />
    </li>
  );
}
