import { quote } from '#shared/contracts/refusal.js';
import { difference, roundFigure } from '#shared/domain/amount.js';
import {
  type DayRange,
  isoDay,
  lengthOf,
  type Period,
  periodAround,
  PERIODS,
  periodsOver,
  rangeBefore,
} from '#shared/domain/day.js';
import { formatDay, formatValue, plural } from '#shared/domain/format.js';
import { goalProgress } from '#shared/domain/pace.js';
import { hasStrength, streakOf } from '#shared/domain/standing.js';
import { goalOn, meanOf, tally, valueOver } from '#shared/domain/timeline.js';
import { isSummed, termOn } from '#shared/domain/topic.js';
import { judgeStretch } from '#shared/domain/verdict.js';
import type { ToolInput, ToolOutput } from '#shared/tools/catalog.js';
import type { Book } from '../ledger/book.js';
import { type Operation, resolveDay } from '../tools/operation.js';
import { newProblems, type Problems } from '../tools/problems.js';
import { fitting, LIST_TOKENS, tokensOf } from '../tools/result-size.js';
import { checkTopic } from '../topics/lookup.js';
import { presentGoal } from '../topics/presenters.js';
import { inOrder, type Topic } from '../topics/topic.js';
import { type Figures, loadFigures } from './figures.js';
import { presentPace, presentSpan, presentValue } from './progress.js';

type Input = ToolInput<'summarize_topic'>;
type Summarized = ToolOutput<'summarize_topic'>['topics'][number];

interface Plan {
  topic: Topic;
  by: Period;
  isCoarsened: boolean;
  periods: DayRange[];
  previous: DayRange;
}

const TOPICS_A_PAGE = 40;
const TOKENS = { topic: 260, period: 26 };
const SHORTEST = { day: 1, week: 7, month: 28, year: 365 };

function readRange(book: Book, input: Input, problems: Problems): DayRange {
  const { today, weekStart } = book.calendar;
  const to = Math.min(resolveDay(book, input.to), today);
  const from =
    input.from === undefined ? periodAround(to, 'week', weekStart).from : resolveDay(book, input.from);
  if (from > to)
    problems.add('from', `Must not be after ${to === today ? `today, ${isoDay(today)}` : 'to'}.`);
  return { from, to };
}

function chooseTopics(book: Book, { topicId, cursor }: Input, problems: Problems): Topic[] {
  if (topicId !== undefined) return [checkTopic(book, topicId, problems) ?? []].flat();
  const topics = inOrder(book.topics).filter((topic) => !topic.archived);
  const start = cursor === undefined ? 0 : topics.findIndex(({ id }) => id === cursor);
  if (start < 0) problems.add('cursor', 'Send the nextCursor of the last reply, or leave it out.');
  return topics.slice(start);
}

function planOf(book: Book, topic: Topic, range: DayRange, input: Input, mostPeriods: number): Plan {
  const { weekStart } = book.calendar;
  const asked = input.by ?? termOn(topic.terms, range.to)?.goal?.per ?? 'day';
  const by =
    PERIODS.slice(PERIODS.indexOf(asked)).find(
      (period) => lengthOf(range) / SHORTEST[period] <= mostPeriods,
    ) ?? 'year';
  const isCalendar = input.from !== undefined && (asked === 'month' || asked === 'year');
  const previous = rangeBefore(range, weekStart, isCalendar ? asked : 'week');
  return { topic, by, isCoarsened: by !== asked, periods: periodsOver(range, by, weekStart), previous };
}

function changeOf(value: number | null, before: number | null): Summarized['change'] {
  if (value === null || before === null) return undefined;
  const change = difference(value, before);
  return {
    value: change,
    percent: before === 0 ? undefined : Math.round((change / Math.abs(before)) * 1000) / 10 + 0,
  };
}

function summarize({ topic, timeline, standing }: Figures, range: DayRange, plan: Plan): Summarized {
  const { id, name, kind, unit, polarity } = topic;
  const logged = tally(timeline, range);
  // Days before a topic began are not days on which it was missed.
  const firstDay = Math.min(logged.firstDay ?? Infinity, Math.max(range.from, timeline.startDay));
  const calendarDays = lengthOf({ from: firstDay, to: range.to });
  const perCalendarDay = isSummed(kind)
    ? meanOf(timeline, { sum: logged.sum, days: calendarDays })
    : undefined;
  const value = presentValue(timeline, valueOver(timeline, range));
  const earlier = valueOver(timeline, plan.previous, range.to);
  // Nor are they a 0 to compare with.
  const before = plan.previous.to < timeline.startDay ? (earlier ?? null) : presentValue(timeline, earlier);
  const progress = goalProgress(timeline, standing);
  return {
    id,
    name,
    kind,
    unit,
    polarity,
    goal: presentGoal(termOn(timeline.terms, range.to), timeline.startDay),
    value,
    loggedDays: logged.days,
    average: { perLoggedDay: meanOf(timeline, logged) ?? null, perCalendarDay: perCalendarDay ?? null },
    streak: streakOf(timeline, standing),
    strength: hasStrength(timeline, goalOn(timeline, range.to)) ? roundFigure(standing.strength) : undefined,
    by: plan.by,
    periods: plan.periods.map((period) => {
      const { value: figure, status, met, decided } = judgeStretch(timeline, period, plan.by);
      return { start: isoDay(period.from), value: presentValue(timeline, figure), status, met, decided };
    }),
    previous: { from: isoDay(plan.previous.from), to: isoDay(plan.previous.to), value: before },
    change: changeOf(value, before),
    progress: progress && presentSpan(timeline, progress),
    pace: presentPace(progress?.pace),
  };
}

function inWords({ value, streak, change }: Summarized, topic: Topic): string {
  const figure = value === null ? 'nothing logged' : formatValue(value, topic);
  // Against a range with nothing in it, "up" would only repeat the figure.
  const moved =
    change?.value && change.value !== value
      ? ` (${change.value > 0 ? 'up' : 'down'} ${formatValue(Math.abs(change.value), { ...topic, scale: undefined })})`
      : '';
  const run = `${plural(streak.current, streak.unit)} ${topic.polarity === 'avoid' ? 'without' : 'in a row'}`;
  return `${quote(topic.name)} ${figure}${moved}${streak.current > 1 ? `, ${run}` : ''}`;
}

export const summarizeTopic: Operation<'summarize_topic'> = async (book, input) => {
  const problems = newProblems();
  const range = readRange(book, input, problems);
  const chosen = chooseTopics(book, input, problems);
  problems.throwIfAny();
  const page = chosen.slice(0, TOPICS_A_PAGE);
  const mostPeriods = (LIST_TOKENS / page.length - TOKENS.topic) / TOKENS.period;
  const plans = page.map((topic) => planOf(book, topic, range, input, mostPeriods));
  const figures = await loadFigures(
    book,
    plans.map(({ topic, previous, periods }) => ({
      topic,
      from: Math.min(previous.from, periods[0]?.from ?? Infinity),
      to: range.to,
    })),
  );
  const all = plans.flatMap((plan, index) =>
    figures[index] ? [summarize(figures[index], range, plan)] : [],
  );
  const topics = all.length > 1 ? fitting(all, (topic) => tokensOf(topic, topic.name, topic.unit)) : all;
  const nextCursor = chosen[topics.length]?.id;

  const { today } = book.calendar;
  const headlines = page
    .slice(0, 8)
    .flatMap((topic, index) => (topics[index] ? [inWords(topics[index], topic)] : []));
  if (topics.length > headlines.length) headlines.push(`${topics.length - headlines.length} more`);
  const days = [...new Set([range.from, range.to])].map((day) => formatDay(day, today));
  const sentences = [
    `${days.join(' to ')}: ${headlines.join('; ') || 'there are no topics yet'}.`,
    plans.some((plan) => plan.isCoarsened) &&
      'Periods were made longer to fit: ask for one topic or a shorter range for more detail.',
    nextCursor !== undefined && 'More topics follow: send nextCursor as cursor.',
  ];
  return {
    message: sentences.filter(Boolean).join(' '),
    from: isoDay(range.from),
    to: isoDay(range.to),
    topics,
    nextCursor,
  };
};
