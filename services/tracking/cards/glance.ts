// Where a topic stands now, in the few words that head its cards.
import { difference } from '#shared/domain/amount.js';
import { type GoalProgress, goalProgress } from '#shared/domain/pace.js';
import { figureOf, goalOn, restOn } from '#shared/domain/timeline.js';
import { directionOf, isSummed } from '#shared/domain/topic.js';
import { showDay } from '#shared/domain/verdict.js';
import { type Meter, NEAR_LIMIT, type TopicCardBase } from '#shared/views/view-models.js';
import type { Figures } from '../summaries/figures.js';
import { presentValue } from '../summaries/progress.js';
import { amountInWords, boundsInWords, briefly, dateInWords } from './words.js';

type Glance = Pick<TopicCardBase, 'period' | 'figure' | 'value' | 'caption' | 'verdict' | 'tone'>;
/** What a widget works out for itself. The card's id, name and colour are added to it. */
export type Content<Card> = Omit<Card, keyof TopicCardBase> & Glance;
type Judgement = Pick<Glance, 'verdict' | 'tone'>;

const REST_WORDS = { skipped: 'Rest day', paused: 'Paused' };

/** Over the goal's span, or else today. */
export function progressOf({ timeline, standing }: Figures): GoalProgress {
  return goalProgress(timeline, standing) ?? showDay(timeline, timeline.today);
}

/** For a tick that is due once a day, "0 times of 1" says nothing. */
export function isOnceADay({ topic, timeline }: Figures): boolean {
  if (topic.kind !== 'check' || topic.polarity === 'avoid') return false;
  const goal = goalOn(timeline, timeline.today);
  return !goal || (goal.per === 'day' && goal.min === 1 && goal.max === undefined);
}

function judgeTick({ status }: GoalProgress): Judgement {
  return status === 'met'
    ? { verdict: 'Done today', tone: 'met' }
    : { verdict: 'Not yet today', tone: 'plain' };
}

function judgeWithoutGoal({ topic }: Figures, { value, status }: GoalProgress): Judgement {
  if (topic.polarity === 'avoid') {
    return status === 'missed'
      ? { verdict: 'Happened today', tone: 'missed' }
      : { verdict: 'None today', tone: 'plain' };
  }
  if (topic.kind === 'check' && status === 'met') return { verdict: 'Done today', tone: 'met' };
  return { verdict: value === undefined ? 'Not logged yet' : 'Logged today', tone: 'plain' };
}

function judgeAgainstGoal({ topic, timeline }: Figures, progress: GoalProgress): Judgement {
  const { min, max, status } = progress;
  const isSum = isSummed(topic.kind);
  const value = presentValue(timeline, progress.value);
  if (value === null) return { verdict: 'Not logged yet', tone: 'plain' };

  const gapTo = (bound: number): string => briefly(Math.abs(difference(value, bound)), topic);
  // A reading on its way down to a date has passed no limit: the number is where it is heading.
  const isHeading = !isSum && goalOn(timeline, timeline.today)?.by !== undefined;
  if (status === 'met' && (min !== undefined || isHeading)) return { verdict: 'Goal met', tone: 'met' };
  if (max !== undefined && value > max && !isHeading) return { verdict: `${gapTo(max)} over`, tone: 'over' };

  const ceiling = max !== undefined && value > max ? max : undefined;
  const aim = min !== undefined && value < min ? min : ceiling;
  if (aim !== undefined) {
    if (status === 'missed') return { verdict: `${gapTo(aim)} short`, tone: 'missed' };
    return { verdict: `${gapTo(aim)} to go`, tone: 'plain' };
  }
  if (max === undefined) return { verdict: 'At the goal so far', tone: 'plain' };
  if (min !== undefined) return { verdict: 'In range', tone: 'plain' };
  if (!isSum || status === 'met' || max === 0) return { verdict: 'Within the limit', tone: 'within' };
  if (value === max) return { verdict: 'At the limit', tone: 'near' };
  if (value >= max * NEAR_LIMIT) return { verdict: `Only ${gapTo(max)} left`, tone: 'near' };
  return { verdict: `${gapTo(max)} left`, tone: 'within' };
}

/** Rest excuses a day's goal and lowers a longer target. It does nothing for a limit, a date or a topic to avoid. */
function isEasedByRest({ topic, timeline }: Figures): boolean {
  const goal = goalOn(timeline, timeline.today);
  if (topic.polarity === 'avoid') return false;
  return !goal || goal.per === 'day' || (goal.per !== undefined && goal.min !== undefined);
}

function periodInWords({ topic, timeline }: Figures, progress: GoalProgress): string {
  const { today } = timeline;
  const goal = goalOn(timeline, today);
  if (goal?.by !== undefined) return goal.by === today ? 'Due today' : `By ${dateInWords(goal.by, today)}`;
  if (!goal || goal.per === 'day') return 'Today';
  if (!isSummed(topic.kind)) return `Average this ${goal.per}`;
  // Says why the target is not the one that was set.
  const lastGoal = goalOn(timeline, progress.to);
  const isLowered = lastGoal?.per === goal.per && (progress.min ?? Infinity) < (lastGoal.min ?? 0);
  return `${isLowered ? 'Short' : 'This'} ${goal.per}`;
}

function judgementOf(figures: Figures, progress: GoalProgress): Judgement {
  const { timeline } = figures;
  const hasBounds = progress.min !== undefined || progress.max !== undefined;
  const judge = hasBounds ? judgeAgainstGoal : judgeWithoutGoal;
  const judgement = isOnceADay(figures) ? judgeTick(progress) : judge(figures, progress);
  if (progress.status === 'met' || progress.status === 'missed') return judgement;
  const rest = restOn(timeline, timeline.today);
  if (rest && isEasedByRest(figures)) return { verdict: REST_WORDS[rest], tone: 'rest' };
  return progress.status === 'off' ? { verdict: 'Not due today', tone: 'rest' } : judgement;
}

export function glanceAt(figures: Figures): Glance {
  const { topic, timeline, standing } = figures;
  const { today } = timeline;
  const goal = goalOn(timeline, today);
  const progress = progressOf(figures);
  const judgement = judgementOf(figures, progress);

  // A reading stands until the next one, so the latest is shown, with its date.
  if (progress.value === undefined && !isSummed(topic.kind) && standing.latest) {
    const value = figureOf(timeline, standing.latest.amount);
    const period = dateInWords(standing.latest.day, today);
    return { ...judgement, period, value, figure: amountInWords(value, topic), caption: 'last logged' };
  }

  const isHeading = goal?.by !== undefined && !isSummed(topic.kind);
  const aim = isOnceADay(figures) ? '' : boundsInWords(progress, topic);
  return {
    ...judgement,
    period: periodInWords(figures, progress),
    value: presentValue(timeline, progress.value),
    figure: amountInWords(progress.value, topic),
    caption: isHeading ? aim.replace(/^limit/, 'aim') : aim,
  };
}

/** Nothing where a share would mean nothing: with no goal, or for a reading with nowhere to start from. */
export function meterOf(figures: Figures): Meter | undefined {
  const progress = progressOf(figures);
  const { min, max, startValue, value = 0 } = progress;
  const end = max ?? min;
  if (end === undefined) return undefined;
  if (!isSummed(figures.topic.kind) && progress.value === undefined) return undefined;
  if (startValue !== undefined) {
    const aim = min !== undefined && startValue < min ? min : end;
    const way = aim === startValue ? 0 : (value - startValue) / (aim - startValue);
    return { direction: 'at_least', share: progress.status === 'met' ? 1 : way };
  }
  const direction = directionOf(progress);
  if (end <= 0) return { direction, share: value > end ? 1 : 0 };
  const rangeStart = min !== undefined && max !== undefined ? min / end : undefined;
  return { direction, share: value / end, rangeStart };
}
