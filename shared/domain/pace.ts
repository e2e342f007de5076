// Where a goal is heading.
import { difference, roundFigure } from './amount.js';
import { type Day, LAST_DAY, lengthOf } from './day.js';
import type { Standing } from './standing.js';
import { figureOf, goalOn, isOver, type Timeline } from './timeline.js';
import { type Bounds, isSummed } from './topic.js';
import { isWithin, judge, judgePeriod, type Verdict } from './verdict.js';

export interface Pace {
  /** The change a day so far. */
  perDay: number;
  /** The change a day from here on that ends just at the goal. */
  neededPerDay?: number;
  /** The value on the last day, at this pace. */
  projectedValue: number;
  /** When the goal's number is reached, at this pace. */
  projectedDay?: Day;
  onTrack: boolean;
}

/** A goal's whole span so far: its period, or the way to its date. */
export interface GoalProgress extends Verdict {
  /** The reading that a goal by a date began from. */
  startValue?: number;
  pace?: Pace;
}

/** A limit, or else the nearest value that meets the target or lies in the range. */
function aimOf(value: number, { min, max }: Bounds): number | undefined {
  return min === undefined ? max : Math.min(Math.max(value, min), max ?? Infinity);
}

/**
 * What is still needed to reach a target or a range, or what is left of a limit: negative once a sum is over.
 * For a reading or a rating, the way to go.
 */
export function remainingOf(verdict: Verdict, isSum: boolean): number | undefined {
  const value = verdict.value ?? (isSum ? 0 : undefined);
  const aim = value === undefined ? undefined : aimOf(value, verdict);
  if (value === undefined || aim === undefined) return undefined;
  if (isSum) return difference(aim, value);
  return isWithin(value, verdict) ? 0 : Math.abs(difference(aim, value));
}

function paceOf(verdict: Verdict, value: number, perDay: number, measuredOn: Day, daysLeft: number): Pace {
  const gap = (aimOf(value, verdict) ?? value) - value;
  const projectedValue = roundFigure(value + perDay * (verdict.to - measuredOn));
  const projectedDay = measuredOn + Math.ceil(roundFigure(gap / perDay));
  const arrives = gap * perDay > 0 && projectedDay <= LAST_DAY;
  return {
    perDay: roundFigure(perDay),
    neededPerDay: daysLeft > 0 ? roundFigure(gap / daysLeft) : undefined,
    projectedValue,
    projectedDay: arrives ? projectedDay : undefined,
    onTrack: isWithin(projectedValue, verdict),
  };
}

function daysLeftIn(timeline: Timeline, verdict: Verdict): number {
  return verdict.to - timeline.asOf + (isOver(timeline, timeline.asOf) ? 0 : 1);
}

function withSumPace(timeline: Timeline, verdict: Verdict): GoalProgress {
  const elapsed = lengthOf({ from: Math.max(verdict.from, timeline.startDay), to: timeline.asOf });
  if (verdict.status !== 'open' || elapsed === 0) return verdict;
  const value = verdict.value ?? 0;
  return {
    ...verdict,
    pace: paceOf(verdict, value, value / elapsed, timeline.asOf, daysLeftIn(timeline, verdict)),
  };
}

/** The goal's progress as of the timeline's last day, which `standing` has been carried through. */
export function goalProgress(timeline: Timeline, standing: Standing): GoalProgress | undefined {
  const goal = goalOn(timeline, timeline.asOf);
  if (!goal) return undefined;
  const isSum = isSummed(timeline.kind);
  if (goal.per) {
    const verdict = judgePeriod(timeline, timeline.asOf);
    return isSum && goal.per !== 'day' ? withSumPace(timeline, verdict) : verdict;
  }

  const { amount, day, first } = standing.approach ?? {};
  const value = amount === undefined ? undefined : figureOf(timeline, amount);
  const isReached = !isSum && value !== undefined && isWithin(value, goal);
  const verdict: Verdict = {
    from: Math.max(goal.since, timeline.startDay),
    to: goal.by,
    min: goal.min,
    max: goal.max,
    value,
    status: isReached ? 'met' : judge(timeline, value, goal, isOver(timeline, goal.by)),
  };
  if (isSum) return withSumPace(timeline, verdict);
  if (!first || value === undefined || day === undefined) return verdict;

  const startValue = figureOf(timeline, first.amount);
  if (verdict.status !== 'open' || day === first.day) return { ...verdict, startValue };
  const pace = paceOf(
    verdict,
    value,
    (value - startValue) / (day - first.day),
    day,
    daysLeftIn(timeline, verdict),
  );
  // A reading only has to get there in time, even if that pace would carry it past a range.
  const onTrack = pace.projectedDay !== undefined && pace.projectedDay <= goal.by;
  return { ...verdict, startValue, pace: { ...pace, onTrack } };
}
