// A topic's progress on one day, as tools return it and as their messages say it.
import type { z } from 'zod';
import { type Day, isoDay, periodAround } from '#shared/domain/day.js';
import { formatBounds, formatValue, formatWhen } from '#shared/domain/format.js';
import { goalProgress, type Pace, remainingOf } from '#shared/domain/pace.js';
import type { Standing } from '#shared/domain/standing.js';
import { goalOn, type Timeline } from '#shared/domain/timeline.js';
import { isSummed, type Measure } from '#shared/domain/topic.js';
import { judgePeriod, showDay, type Verdict } from '#shared/domain/verdict.js';
import type { paceOutput, progressOutput, spanOutput } from '#shared/tools/fields.js';

export type Progress = Omit<z.output<typeof progressOutput>, 'topicId' | 'day'>;

/** A sum of nothing is 0. A reading or a rating that was not logged has no value. */
export function presentValue(timeline: Timeline, value: number | undefined): number | null {
  return value ?? (isSummed(timeline.kind) ? 0 : null);
}

function presentVerdict(timeline: Timeline, verdict: Verdict): Progress {
  return {
    value: presentValue(timeline, verdict.value),
    status: verdict.status,
    target: verdict.min,
    limit: verdict.max,
    remaining: remainingOf(verdict, isSummed(timeline.kind)),
  };
}

export function presentSpan(timeline: Timeline, verdict: Verdict): z.output<typeof spanOutput> {
  return { start: isoDay(verdict.from), end: isoDay(verdict.to), ...presentVerdict(timeline, verdict) };
}

export function presentPace(pace: Pace | undefined): z.output<typeof paceOutput> | undefined {
  if (!pace) return undefined;
  const { projectedDay, ...rest } = pace;
  return { ...rest, projectedDate: projectedDay === undefined ? undefined : isoDay(projectedDay) };
}

/** A goal by a date is shown only with a `standing`, carried through the timeline's last day. */
export function presentProgress(timeline: Timeline, day: Day, standing?: Standing): Progress {
  const goal = goalOn(timeline, day);
  const progress = presentVerdict(timeline, showDay(timeline, day));
  if (!goal || goal.per === 'day') return progress;
  const isCurrent = goal === goalOn(timeline, timeline.asOf);
  const span = goal.per
    ? judgePeriod(timeline, day)
    : standing && isCurrent && goalProgress(timeline, standing);
  return span ? { ...progress, period: presentSpan(timeline, span) } : progress;
}

function stateInWords(progress: Progress, measure: Measure, isHeading: boolean): string {
  const { value, status, target, limit, remaining } = progress;
  if (status === 'met') return 'met';
  if (status === 'skipped' || status === 'paused')
    return `${status}, so it does not count against the streak`;
  if (remaining === undefined || value === null) return '';
  const size = formatValue(Math.abs(remaining), { ...measure, scale: undefined });
  // A reading on its way to a date has passed no limit.
  if (isHeading) return `${size} ${status === 'missed' ? 'short' : 'to go'}`;
  const isBelow = target !== undefined && value < target;
  if (isBelow) return `${size} ${status === 'missed' ? 'short' : 'left'}`;
  if (limit !== undefined && value > limit) {
    return `${size} ${isSummed(measure.kind) || status === 'missed' ? 'over' : 'to go'}`;
  }
  return isSummed(measure.kind) && target === undefined && limit !== undefined
    ? `${size} left`
    : 'within it so far';
}

function againstGoal(progress: Progress, measure: Measure, detail = '', isHeading = false): string {
  const { target, limit } = progress;
  if (target === undefined && limit === undefined) return '';
  const state = stateInWords(progress, measure, isHeading);
  return ` (goal ${formatBounds({ min: target, max: limit }, measure)}${detail}${state && `: ${state}`})`;
}

/** `1,450 ml today (goal at least 2,000 ml: 550 ml left)` */
export function progressInWords(progress: Progress, measure: Measure, timeline: Timeline, day: Day): string {
  const value = ({ value: figure }: Progress) => (figure === null ? 'nothing' : formatValue(figure, measure));
  const ofDay = `${value(progress)} ${formatWhen(day, timeline.today)}${againstGoal(progress, measure)}`;
  const { period } = progress;
  const goal = goalOn(timeline, day);
  if (!period || !goal) return ofDay;
  const isSum = isSummed(measure.kind);
  if (!goal.per) {
    const soFar =
      !isSum && period.value === progress.value
        ? ''
        : `, ${value(period)} ${isSum ? 'in all' : 'at the latest reading'}`;
    return ofDay + soFar + againstGoal(period, measure, ` by ${period.end}`, !isSum);
  }
  const lastDay = periodAround(day, goal.per, timeline.weekStart).to;
  const lastGoal = goalOn(timeline, lastDay);
  const hasDaysOff = lastGoal?.per === goal.per && (period.target ?? 0) < (lastGoal.min ?? 0);
  const span = `${isSum ? '' : 'on average '}for ${lastDay < timeline.today ? 'that' : 'the'} ${goal.per}`;
  return `${ofDay}, ${value(period)} ${span}${againstGoal(period, measure, hasDaysOff ? ', lowered for days off' : '')}`;
}
