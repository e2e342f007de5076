// An account as plain lists. Nothing is ever removed from them: a change only turns items on and off.
import { addDays, dayOfInstant, daysFrom, instantOf, wallClock } from './dates.js';
import { figuresOf } from './figures.js';
import { exact, ONE, over, times } from './fraction.js';

const DAWN = '1970-01-01';
const SIZES = { ml: 1, l: 1000, cup: 236.5882365, kg: 1, lb: 0.45359237, min: 60, h: 3600, s: 1 };

export function factorBetween(from, to) {
  if (from === to) return ONE;
  return SIZES[from] && SIZES[to] ? over(exact(SIZES[from]), exact(SIZES[to])) : undefined;
}

/** Makes a change, and gives the function that takes it back with `false` and makes it again with `true`. */
function made(apply) {
  apply(true);
  return apply;
}

function switched(on, off) {
  return made((forwards) => {
    for (const item of on) item.live = forwards;
    for (const item of off) item.live = !forwards;
  });
}

/** The topic that now stands for this one. */
const hostOf = (topic) => (topic.mergedInto ? hostOf(topic.mergedInto) : topic);

export class ModelAccount {
  topics = [];
  /** Each version of each entry, and each skip (`skip: true`). */
  records = [];
  /** `{ pause, topic, day }` */
  pausedDays = [];
  #written = 0;

  constructor(settings, now) {
    Object.assign(this, { settings, now });
  }

  get today() {
    return dayOfInstant(this.now(), this.settings);
  }

  get liveTopics() {
    return this.topics.filter((topic) => topic.live);
  }

  /** Oldest first. */
  get entries() {
    return this.records
      .filter(({ live, skip, topic }) => live && !skip && topic.live)
      .toSorted((a, b) => a.day.localeCompare(b.day) || a.at - b.at || a.written - b.written);
  }

  addTopic(id, { kind, unit, polarity = 'build', startDay = this.today }) {
    // `scaled` is the product of all its changes of unit so far.
    const topic = { id, kind, unit, polarity, startDay, live: true, goals: [], scaled: ONE };
    this.topics.push(topic);
    return topic;
  }

  #startOf(topic) {
    const first = this.entries.find((entry) => entry.topic === topic);
    return topic.polarity === 'build' && first?.day < topic.startDay ? first.day : topic.startDay;
  }

  figures(topic, asOf = this.today) {
    const entries = this.entries.filter((entry) => entry.topic === topic);
    const start = this.#startOf(topic);
    const daysOf = (items) =>
      new Set(items.filter((item) => item.live && item.topic === topic).map(({ day }) => day));
    const [skipped, paused] = [daysOf(this.records.filter(({ skip }) => skip)), daysOf(this.pausedDays)];
    const restOn = (day) => (skipped.has(day) && 'skipped') || (paused.has(day) && 'paused') || undefined;
    const inUnit = (bound) => bound && times(bound, topic.scaled);
    const goals = topic.goals.map(({ from, goal }) => ({
      from,
      goal: goal && { ...goal, min: inUnit(goal.min), max: inUnit(goal.max) },
    }));
    return figuresOf({ ...topic, ...this.settings, start, goals, entries, restOn, today: this.today, asOf });
  }

  #instantOnDay(day, time) {
    const date = Number(time.slice(0, 2)) < this.settings.dayStartHour ? addDays(day, 1) : day;
    const { timeZone } = this.settings;
    // An hour that the clocks skip lands as far past the change.
    return (
      instantOf(`${date}T${time}`, timeZone) ?? instantOf(`${date}T01${time.slice(2)}`, timeZone) + 3_600_000
    );
  }

  /** `shown` is the instant in the reply, which only the present moment is taken from. */
  #moment(at = this.today, shown, old) {
    if (at.includes('T')) {
      const instant = at.endsWith('Z') ? Date.parse(at) : instantOf(at, this.settings.timeZone);
      return { at: instant, day: dayOfInstant(instant, this.settings) };
    }
    if (at === old?.day) return {};
    const sameTime = old && this.#instantOnDay(at, wallClock(old.at, this.settings.timeZone).slice(11));
    if (sameTime < this.now()) return { day: at, at: sameTime };
    return { day: at, at: at === this.today ? Date.parse(shown) : this.#instantOnDay(at, '12:00') };
  }

  #add(record) {
    this.records.push(record);
    return record;
  }

  log(items, replaced = []) {
    const added = items.map(({ topic, value = 1, unit = topic.unit, at, total, note, reply }) => {
      const converted = times(exact(value), factorBetween(unit, topic.unit));
      const moment = this.#moment(at, reply.at);
      return this.#add({
        id: reply.id,
        topic,
        value: converted,
        ...moment,
        total,
        note,
        written: ++this.#written,
        merges: [],
      });
    });
    return switched(added, replaced);
  }

  edit(old, { topic = old.topic, value, at, total = old.total }, reply) {
    const entry = { ...old, topic, total, ...(at && this.#moment(at, reply.at, old)) };
    if (value !== undefined) entry.value = exact(value);
    entry.merges = topic === old.topic ? [...old.merges] : [];
    if (topic !== old.topic || entry.day !== old.day || entry.at !== old.at) entry.written = ++this.#written;
    return switched([this.#add(entry)], [old]);
  }

  remove(items) {
    return switched([], items);
  }

  skip(topic, day) {
    return switched([this.#add({ skip: true, topic, day, value: ONE, merges: [] })], []);
  }

  pause(from, to, topics = this.topics) {
    const pause = {};
    const days = topics.flatMap((topic) => daysFrom(from, to).map((day) => ({ pause, topic, day })));
    this.pausedDays.push(...days);
    return switched(days, []);
  }

  unskip(from, to, only) {
    const resting = [...this.records.filter(({ skip, topic }) => skip && topic.live), ...this.pausedDays];
    return switched(
      [],
      resting.filter(
        ({ live, topic, day }) => live && (!only || hostOf(topic) === only) && from <= day && day <= to,
      ),
    );
  }

  /** With no `given`, ends the goal. */
  setGoal(topic, given) {
    const before = topic.goals;
    const from = given?.from ?? (given && before.length === 0 ? DAWN : this.today);
    const earlier = before.filter((version) => version.from < from);
    const running = given?.from ? undefined : before.findLast((version) => version.from <= from)?.goal;
    const stored = (bound) => (bound === undefined ? undefined : over(exact(bound), topic.scaled));
    const goal = given && {
      min: stored(given.direction === 'at_least' ? given.target : given.min),
      max: stored(given.direction === 'at_most' ? given.target : given.max),
      per: given.per,
      weekdays: given.weekdays,
      by: given.by,
      since: given.by && (running?.by >= from ? running.since : from),
    };
    const after = goal || earlier.at(-1)?.goal ? [...earlier, { from, goal }] : earlier;
    return made((forwards) => void (topic.goals = forwards ? after : before));
  }

  changeUnit(topic, unit, factor = factorBetween(topic.unit, unit)) {
    const before = topic.unit;
    return made((forwards) => {
      const by = forwards ? factor : over(ONE, factor);
      Object.assign(topic, { unit: forwards ? unit : before, scaled: times(topic.scaled, by) });
      for (const record of this.records) if (record.topic === topic) record.value = times(record.value, by);
    });
  }

  /** Gives merged topics' paused days to the topics that they went into. */
  sharePauses() {
    const paused = this.pausedDays.filter(({ live }) => live);
    const shared = [];
    for (const { pause, day, topic: own } of paused.filter(({ topic }) => topic.mergedInto)) {
      const topic = hostOf(own);
      const isSame = (other) => other.pause === pause && other.day === day && other.topic === topic;
      if (topic.live && !paused.some(isSame) && !shared.some(isSame)) shared.push({ pause, day, topic });
    }
    this.pausedDays.push(...shared);
    return switched(shared, []);
  }

  /** A first goal by a date keeps its start when older history is merged in. */
  #goalsFrom(start, goals) {
    const since = goals[1]?.from <= start ? addDays(goals[1].from, -1) : start;
    return goals.map(({ from, goal }) =>
      goal?.since === DAWN ? { from: from > since ? from : since, goal: { ...goal, since } } : { from, goal },
    );
  }

  merge(from, into, factor = factorBetween(from.unit, into.unit)) {
    const { startDay, scaled } = into;
    const movesStart = into.polarity === 'build' && from.startDay < startDay;
    const [start, goals] = [this.#startOf(into), into.goals];
    const gainsHistory = into.polarity === 'build' && this.#startOf(from) < start;
    const pinned =
      gainsHistory && goals.some(({ goal }) => goal?.since === DAWN) && this.#goalsFrom(start, goals);
    from.mergedInto = into;
    const switchDays = this.sharePauses();

    const apply = (forwards) => {
      const by = times(factor, over(into.scaled, scaled));
      for (const record of this.records) {
        if (forwards ? record.topic !== from : !record.merges.includes(apply)) continue;
        record.topic = forwards ? into : from;
        record.value = forwards ? times(record.value, by) : over(record.value, by);
        record.merges = forwards ? [...record.merges, apply] : record.merges.filter((each) => each !== apply);
      }
      if (movesStart) into.startDay = forwards ? from.startDay : startDay;
      if (pinned) into.goals = forwards ? pinned : goals;
      Object.assign(from, { live: !forwards, mergedInto: forwards ? into : undefined });
      switchDays(forwards);
    };
    return made(apply);
  }
}
