// What the three reading tools must answer for a model account.
import { expect } from 'chai';
import { daysFrom, periodsOf } from './dates.js';
import { exact, mean, minus, over, sum, toNumber } from './fraction.js';

/** As it would come over the wire: without what is undefined. */
const plain = (value) => JSON.parse(JSON.stringify(value));
const shown = (figures, value) => toNumber(value) ?? (figures.adds ? 0 : null);
const bound = (value) => toNumber(value) ?? undefined;

/** From the figures as they are shown. */
function remaining({ adds }, value, target, limit) {
  if (value === null || (target ?? limit) === undefined) return undefined;
  const from = (one, other) => toNumber(minus(exact(one), exact(other)));
  if (value < target) return from(target, value);
  if (value > limit) return adds ? from(limit, value) : from(value, limit);
  return adds && target === undefined ? from(limit, value) : 0;
}

function standing(figures, { value: whole, status, min, max }) {
  const [value, target, limit] = [shown(figures, whole), bound(min), bound(max)];
  return { value, status, target, limit, remaining: remaining(figures, value, target, limit) };
}

function span(figures, judged) {
  return judged && { start: judged.start, end: judged.end, ...standing(figures, judged) };
}

function progressOn(figures, day) {
  const period = figures.goalOn(day)?.per === 'day' ? undefined : figures.goalSpan(day);
  return { ...standing(figures, figures.dayOn(day)), period: span(figures, period) };
}

export function compareProgress(model, { topicId, day, ...progress }) {
  const topic = model.topics.find(({ id }) => id === topicId);
  const figures = model.figures(topic, day > model.today ? day : model.today);
  const [found, wanted] = [progress, progressOn(figures, day)];
  // The way to a date is shown only as it stands now, which list_topics is checked for.
  if (figures.goalOn(day)?.by) found.period = wanted.period = undefined;
  expect(plain(found), `progress of ${topicId} on ${day}`).to.deep.equal(plain(wanted));
}

export async function compareList(model, account) {
  const { today, topics } = await account.call('list_topics');
  expect(today).to.equal(model.today);
  expect(topics.map(({ id }) => id)).to.have.members(model.liveTopics.map(({ id }) => id));
  for (const topic of model.liveTopics) {
    const figures = model.figures(topic);
    const { unit, startDay, progress, streak, latest } = topics.find(({ id }) => id === topic.id);
    const [day, value] = [...figures.dayValues].at(-1) ?? [];
    expect(
      plain({ unit, startDay, progress: progress, streak, latest }),
      `list_topics ${topic.id}`,
    ).to.deep.equal(
      plain({
        unit: topic.unit,
        startDay: figures.start,
        progress: progressOn(figures, today),
        streak: figures.streak(),
        latest: day && !figures.adds ? { day, value: toNumber(value) } : undefined,
      }),
    );
  }
}

function averages(figures, days) {
  const values = figures.valuesOn(days);
  const first = days.findIndex((day) => day >= figures.start || figures.dayValues.has(day));
  return {
    perLoggedDay: values.length > 0 ? toNumber(mean(values)) : null,
    perCalendarDay:
      figures.adds && first >= 0 ? toNumber(over(sum(values), exact(days.length - first))) : null,
  };
}

export async function compareSummary(model, account, args) {
  const { from, to, topics } = await account.call('summarize_topic', args);
  expect(topics).to.have.length(args.topicId ? 1 : model.liveTopics.length);
  for (const found of topics) {
    const figures = model.figures(
      model.topics.find(({ id }) => id === found.id),
      to,
    );
    const [days, goal] = [daysFrom(from, to), figures.goalOn(to)];
    const label = `summarize_topic ${JSON.stringify(args)} ${found.id}`;
    const { value, loggedDays, average, streak, previous, progress, periods } = found;
    const before = figures.valueOf(daysFrom(previous.from, previous.to), goal);
    expect(
      plain({
        value,
        loggedDays,
        average,
        streak,
        before: previous.value,
        progress: progress,
      }),
      label,
    ).to.deep.equal(
      plain({
        value: shown(figures, figures.valueOf(days, goal)),
        loggedDays: figures.valuesOn(days).length,
        average: averages(figures, days),
        streak: figures.streak(),
        before: previous.to < figures.start ? toNumber(before) : shown(figures, before),
        progress: span(figures, figures.goalSpan(to)),
      }),
    );
    expect(
      periods.map((period) => `${period.start} ${period.value} ${period.status}`),
      label,
    ).to.deep.equal(
      periodsOf(from, to, found.by, model.settings.weekStart)
        .map((period) => figures.stretch(period, found.by))
        .map((period) => `${period.start} ${shown(figures, period.value)} ${period.status}`),
    );
    expect(found.strength ?? -1, `${label} strength`).to.be.closeTo(figures.strength() ?? -1, 0.000001);
  }
}

export async function compareEntries(model, account, args) {
  const found = [];
  let cursor;
  do {
    const page = await account.call('query_entries', { ...args, cursor });
    found.push(...page.entries);
    cursor = page.nextCursor;
  } while (cursor);

  const { topicId, from = '1970', to = '2200', text } = args;
  const wanted = model.entries
    .filter(({ topic, day }) => topic.id === (topicId ?? topic.id) && from <= day && day <= to)
    .filter(({ note = '' }) => note.toLowerCase().includes(text ?? ''))
    .toReversed();
  expect(
    found.map((entry) =>
      [entry.id, entry.topicId, entry.day, Date.parse(entry.at), entry.value, !!entry.total].join(' '),
    ),
    `query_entries ${JSON.stringify(args)}`,
  ).to.deep.equal(
    wanted.map((entry) =>
      [entry.id, entry.topic.id, entry.day, entry.at, toNumber(entry.value), !!entry.total].join(' '),
    ),
  );
}
