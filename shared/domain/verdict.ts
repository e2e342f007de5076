// Whether a day or a goal's period is met.
import { toAmount, toNumber } from './amount.js';
import { type Day, type DayRange, lengthOf, type Period, periodAround, weekdayOf } from './day.js';
import {
  amountOn,
  goalOn,
  isOccurrence,
  isOver,
  restOn,
  type Timeline,
  valueOn,
  valueOver,
} from './timeline.js';
import { type Bounds, directionOf, type Goal, isSummed, type Status } from './topic.js';

/** A judged stretch of days. Its bounds are the goal's, less what rest days take off. */
export interface Verdict extends DayRange, Bounds {
  value?: number;
  status: Status;
}

export function isWithin(value: number, { min = -Infinity, max = Infinity }: Bounds): boolean {
  return min <= value && value <= max;
}

/** A sum can be decided early, as it only grows. Anything else waits for the end. */
export function judge(
  timeline: Timeline,
  value: number | undefined,
  bounds: Bounds,
  isEnded: boolean,
): Status {
  if (value === undefined) {
    if (!isEnded) return 'open';
    return timeline.polarity === 'avoid' ? 'met' : 'not_logged';
  }
  if (isEnded) return isWithin(value, bounds) ? 'met' : 'missed';
  if (!isSummed(timeline.kind)) return 'open';
  if (bounds.max !== undefined) return value > bounds.max ? 'missed' : 'open';
  return isWithin(value, bounds) ? 'met' : 'open';
}

export function isScheduled(timeline: Timeline, goal: Goal | undefined, day: Day): boolean {
  return day >= timeline.startDay && (goal?.weekdays?.includes(weekdayOf(day)) ?? true);
}

/** A day by its own goal if that is daily, and else by whether anything happened. */
export function judgeDay(timeline: Timeline, day: Day): Verdict {
  const goal = goalOn(timeline, day);
  const value = valueOn(timeline, day);
  if (!isScheduled(timeline, goal, day)) return { from: day, to: day, value, status: 'off' };

  const isEnded = isOver(timeline, day);
  const daily = goal?.per === 'day' ? goal : undefined;
  let status: Status;
  if (daily) status = judge(timeline, value, daily, isEnded);
  else if (timeline.polarity === 'avoid') status = judge(timeline, value, { max: 0 }, isEnded);
  else if (isOccurrence(timeline, amountOn(timeline, day))) status = 'met';
  else if (isEnded) status = value === undefined ? 'not_logged' : 'missed';
  else status = 'open';

  const stands = status === 'met' || (status === 'missed' && timeline.polarity === 'avoid');
  if (!stands) status = restOn(timeline, day) ?? status;
  return { from: day, to: day, value, status, min: daily?.min, max: daily?.max };
}

function shrunk(timeline: Timeline, target: number, activeDays: number, allDays: number): number {
  if (activeDays === allDays || !isSummed(timeline.kind) || target <= 0) return target;
  const share = toNumber((toAmount(target) * BigInt(activeDays)) / BigInt(allDays));
  return timeline.kind === 'check' ? Math.max(1, Math.floor(share)) : share;
}

/** The period that a recurring goal has around a day, judged by the goal in force on its last day. */
export function judgePeriod(timeline: Timeline, day: Day): Verdict {
  const goal = goalOn(timeline, day);
  if (!goal?.per || goal.per === 'day') return judgeDay(timeline, day);

  const period = periodAround(day, goal.per, timeline.weekStart);
  const lastGoal = goalOn(timeline, period.to);
  // A goal of another rhythm cuts the period short, and then it can no longer be failed by its end.
  const isCutShort = lastGoal?.per !== goal.per;
  const bounds = lastGoal && !isCutShort ? lastGoal : goal;

  let activeDays = 0;
  let rest: Status = 'off';
  for (let each = Math.max(period.from, timeline.startDay); each <= period.to; each++) {
    const resting = restOn(timeline, each);
    if (resting) rest = resting;
    else activeDays++;
  }

  const value = valueOver(timeline, period, day);
  if (activeDays === 0) return { ...period, value, status: rest };
  const min =
    bounds.min === undefined ? undefined : shrunk(timeline, bounds.min, activeDays, lengthOf(period));
  const isEnded = isOver(timeline, period.to);
  const status = judge(timeline, value, { min, max: bounds.max }, isEnded && !isCutShort);
  return { ...period, value, min, max: bounds.max, status: isEnded && status === 'open' ? 'off' : status };
}

/** A reading on the way to a date is met once it is there, and missed only when it is due. */
function statusOnTheWay(timeline: Timeline, goal: Goal, day: Day, value: number): Status {
  if (isSummed(timeline.kind)) return 'open';
  if (isWithin(value, goal)) return 'met';
  return day === goal.by && isOver(timeline, day) ? 'missed' : 'open';
}

/** A day as it is shown: one that only adds to a longer limit, range or mean shares that period's fate. */
export function showDay(timeline: Timeline, day: Day): Verdict {
  const verdict = judgeDay(timeline, day);
  const { value } = verdict;
  const goal = goalOn(timeline, day);
  if (!goal || goal.per === 'day' || timeline.polarity === 'avoid') return verdict;
  const isStep = isSummed(timeline.kind) && directionOf(goal) === 'at_least';
  if (isStep || value === undefined || verdict.status === 'off') return verdict;
  if (goal.per) return { ...verdict, status: judgePeriod(timeline, day).status };
  return day > goal.by ? verdict : { ...verdict, status: statusOnTheWay(timeline, goal, day, value) };
}

export interface Stretch extends Verdict {
  /** Where the stretch holds several of the goal's periods: how many were met, of those decided. */
  met?: number;
  decided?: number;
}

/** The goal's periods that end in a stretch, or else the one around it. Days of another rhythm are left out. */
function statusesIn(timeline: Timeline, range: DayRange, lastSeen: Day): Status[] {
  const per = goalOn(timeline, lastSeen)?.per;
  const statuses: Status[] = [];
  for (let day = range.from; day <= lastSeen;) {
    const end = periodAround(day, per ?? 'day', timeline.weekStart).to;
    const seen = Math.min(end, lastSeen);
    const belongs = end <= range.to || statuses.length === 0;
    if (belongs && goalOn(timeline, seen)?.per === per) {
      statuses.push((per ? judgePeriod(timeline, seen) : showDay(timeline, seen)).status);
    }
    day = end + 1;
  }
  return statuses;
}

function firstOf(statuses: Status[], order: Status[]): Status {
  return (
    [...order, 'skipped' as const, 'paused' as const].find((status) => statuses.includes(status)) ?? 'off'
  );
}

/** Any day, week, month or year, whatever the goal's own period is. */
export function judgeStretch(timeline: Timeline, range: DayRange, period: Period): Stretch {
  if (period === 'day') return showDay(timeline, range.from);
  const lastSeen = Math.min(range.to, timeline.asOf);
  const goal = goalOn(timeline, lastSeen);
  if (goal?.per === period) return judgePeriod(timeline, lastSeen);

  const value = valueOver(timeline, range);
  const statuses = range.to < timeline.startDay ? [] : statusesIn(timeline, range, lastSeen);
  const met = statuses.filter((status) => status === 'met').length;
  const decided = met + statuses.filter((status) => status === 'missed' || status === 'not_logged').length;
  const isEnded = isOver(timeline, range.to);

  let status: Status;
  if (goal?.per || timeline.polarity === 'avoid') {
    // Every part is asked for, so one that fails decides the stretch.
    status = firstOf(statuses, ['missed', 'not_logged', 'open', 'met']);
    if (status === 'not_logged' && value !== undefined) status = 'missed';
    if (status === 'met' && !isEnded) status = 'open';
  } else {
    // Nothing is asked of each day, so one that is met is enough.
    status = firstOf(statuses, ['met', 'missed', 'open', 'not_logged']);
    if (!isEnded && (status === 'missed' || status === 'not_logged')) status = 'open';
  }
  return { ...range, value, status, met, decided };
}
