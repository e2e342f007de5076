// A topic's goal and progress, as a person would say them.
import { difference } from '#shared/domain/amount.js';
import { parseDay, WEEKDAYS, type Day, type Weekday } from '#shared/domain/day.js';
import {
  formatBounds,
  formatDay,
  formatNumber,
  formatValue,
  plural,
  WEEKDAY_NAMES,
} from '#shared/domain/format.js';
import { isSummed } from '#shared/domain/topic.js';
import type { Tone } from '#shared/views/view-models.js';
import type { Topic } from '../account-reads.js';

type Goal = NonNullable<Topic['goal']>;
type Standing = Pick<NonNullable<Topic['progress']>, 'value' | 'status' | 'target' | 'limit' | 'remaining'>;

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function dayInWords(iso: string, today: Day): string {
  const day = parseDay(iso) ?? today;
  if (day === today) return 'today';
  return day === today - 1 ? 'yesterday' : formatDay(day, today);
}

export function shortWeekday(weekday: Weekday): string {
  return WEEKDAY_NAMES[WEEKDAYS.indexOf(weekday)]?.slice(0, 3) ?? weekday;
}

export function goalInWords(goal: Goal, topic: Topic, today: Day): string {
  const bounds = {
    min: goal.direction === 'at_least' ? goal.target : goal.min,
    max: goal.direction === 'at_most' ? goal.target : goal.max,
  };
  const timing = goal.by ? `by ${dayInWords(goal.by, today)}` : `a ${goal.per}`;
  const weekdays = goal.weekdays ? ` on ${goal.weekdays.map(shortWeekday).join(', ')}` : '';
  return `${formatBounds(bounds, topic)} ${timing}${weekdays}`;
}

export function streakInWords({ streak, polarity }: Pick<Topic, 'streak' | 'polarity'>): string | undefined {
  if (!streak?.current) return undefined;
  if (polarity === 'avoid') return `${plural(streak.current, 'day')} without`;
  return streak.current > 1 ? `${plural(streak.current, streak.unit)} in a row` : undefined;
}

export interface Glance {
  /** Such as "1,450 ml". */
  figure: string;
  /** Such as "of 2,000 ml this week". */
  caption: string;
  verdict?: string;
  tone: Tone;
  /** How full the bar is, where a bar means something. */
  share?: number;
}

const NEAR_LIMIT = 0.8;
const REST_WORDS = { skipped: 'Skipped today', paused: 'Paused', off: 'Not due today' };

/** Beside a figure that has said "times" or "steps" once, the word is left out. */
export function briefly(value: number, topic: Topic): string {
  const hasLongUnit = topic.kind === 'check' || (topic.unit?.length ?? 0) > 4;
  return hasLongUnit ? formatNumber(value) : formatValue(value, topic);
}

function verdictOf(topic: Topic, standing: Standing): Pick<Glance, 'verdict' | 'tone'> {
  const { value, status, target, limit } = standing;
  const gap = (a: number, b: number) => briefly(Math.abs(difference(a, b)), topic);
  if (status === 'met')
    return { verdict: topic.goal ? 'Goal met' : 'Logged', tone: topic.goal ? 'met' : 'plain' };
  if (value === null) return { tone: 'plain' };
  if (limit !== undefined && value > limit) {
    return topic.goal?.by && !isSummed(topic.kind)
      ? { verdict: `${gap(value, limit)} to go`, tone: 'plain' }
      : { verdict: `${gap(value, limit)} over`, tone: 'over' };
  }
  if (target !== undefined && value < target)
    return { verdict: `${gap(target, value)} to go`, tone: 'plain' };
  if (limit === undefined) return { tone: 'plain' };
  if (target !== undefined || !isSummed(topic.kind)) return { verdict: 'Within the goal', tone: 'within' };
  if (value === limit) return limit > 0 ? { verdict: 'At the limit', tone: 'near' } : { tone: 'within' };
  return { verdict: `${gap(limit, value)} left`, tone: value >= limit * NEAR_LIMIT ? 'near' : 'within' };
}

function aimInWords(topic: Topic, { target, limit }: Standing): string {
  const [min, max] = [target, limit].map((bound) =>
    bound === undefined ? undefined : briefly(bound, topic),
  );
  if (min && max) return `aim ${min} to ${max}`;
  if (topic.goal?.by && !isSummed(topic.kind)) return `aim ${min ?? max}`;
  if (max) return `limit ${max}`;
  return min ? `of ${min}` : '';
}

/** Where a topic stands now: over its goal's period, or else today. */
export function glanceAt(topic: Topic, today: Day): Glance {
  const { progress, goal, latest } = topic;
  if (!progress) return { figure: 'Archived', caption: '', tone: 'rest' };

  const standing = progress.period ?? progress;
  const { value, target, limit } = standing;
  const aim = limit ?? target;
  const rest = Object.entries(REST_WORDS).find(([status]) => status === progress.status)?.[1];
  const isResting = rest && !(progress.status === 'off' && progress.period) && standing.status !== 'missed';
  const verdict = isResting ? { verdict: rest, tone: 'rest' as const } : verdictOf(topic, standing);

  if (value === null) {
    const last = latest ? `last ${formatValue(latest.value, topic)}, ${dayInWords(latest.day, today)}` : '';
    return { figure: 'Not logged', caption: last, ...verdict };
  }
  if (
    topic.kind === 'check' &&
    !progress.period &&
    topic.polarity === 'build' &&
    !limit &&
    (target ?? 1) === 1
  ) {
    const figure = value > 1 ? formatValue(value, topic) : value === 1 ? 'Done' : 'Not yet';
    return { figure, caption: 'today', tone: value >= 1 ? 'met' : 'plain', ...(isResting && verdict) };
  }
  const span =
    progress.period && goal ? (goal.by ? `by ${dayInWords(goal.by, today)}` : `this ${goal.per}`) : '';
  const mean = !isSummed(topic.kind) && progress.period && goal?.per ? 'on average,' : '';
  return {
    figure: value === 0 && topic.polarity === 'avoid' ? 'None' : formatValue(value, topic),
    caption: [mean, aimInWords(topic, standing), span].filter(Boolean).join(' ') || 'today',
    share: aim && isSummed(topic.kind) ? Math.max(0, Math.min(1, value / aim)) : undefined,
    ...verdict,
  };
}
