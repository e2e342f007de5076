import { isDeepStrictEqual } from 'node:util';
import { instantOnDay, type Moment, readDay } from '#shared/domain/calendar.js';
import { DAY_MS } from '#shared/domain/day.js';
import { wallTimeAt } from '#shared/domain/zone.js';
import { newId } from '#shared/platform/ids.js';
import type { ToolInput } from '#shared/tools/catalog.js';
import type { RecordEdit } from '../changes/change.js';
import type { Book } from '../ledger/book.js';
import type { Operation } from '../tools/operation.js';
import { newProblems, type Problems } from '../tools/problems.js';
import { checkTopic } from '../topics/lookup.js';
import { topicOfSeries } from '../topics/topic.js';
import { readAt, readQuantity } from './entry-input.js';
import { outcomeOf } from './outcome.js';
import { entriesInWords, presentEntry, type TopicRecord } from './presenters.js';
import { type EntryRecord, orderOf } from './record.js';
import { editRecords, findRecords } from './records.js';

type EntryInput = ToolInput<'log_entries'>['entries'][number];

/** The only item of a list that is known to have one. */
function sole<Item>([item]: Item[]): Item {
  if (item === undefined) throw new Error('A checked list is empty.');
  return item;
}

function readEntry(book: Book, input: EntryInput, index: number, problems: Problems): TopicRecord[] {
  const topic = checkTopic(book, input.topicId, problems);
  const quantity = topic && readQuantity(topic, input, problems);
  const moment = readAt(book, input.at, problems);
  if (!topic || !quantity || !moment) return [];
  const written = book.ledger.revision + 1;
  const extras = { total: input.total || undefined, note: input.note || undefined };
  return [
    {
      topic,
      record: {
        id: newId('e', 10),
        ...quantity,
        ...moment,
        order: orderOf(written, index),
        written,
        ...extras,
      },
    },
  ];
}

async function findEntries(
  book: Book,
  ids: string[],
  pathOf: (index: number) => string,
  problems: Problems,
): Promise<TopicRecord[]> {
  const records = await findRecords(book, ids);
  return ids.flatMap((id, index) => {
    const record = records.get(id);
    const topic =
      record && record.skip === undefined ? topicOfSeries(book.topics, record.seriesId) : undefined;
    if (record && topic) return ids.indexOf(id) === index ? [{ topic, record }] : [];
    problems.add(pathOf(index), 'No entry has this id. query_entries lists them.', 'not_found');
    return [];
  });
}

function removal({ record }: TopicRecord): RecordEdit {
  return { id: record.id, before: record };
}

async function log(book: Book, added: TopicRecord[], replaced: TopicRecord[]) {
  await editRecords(book, [
    ...replaced.map(removal),
    ...added.map(({ record }) => ({ id: record.id, after: record })),
  ]);
  const { progress, words } = await outcomeOf(book, added);
  const logged = `Logged ${entriesInWords(book, added)}${replaced.length > 0 ? ` in place of ${entriesInWords(book, replaced)}` : ''}`;
  book.draft.sentence = `${logged}.`;
  // The caller has just sent the notes, and fifty of them would not fit in a result.
  const entries = added.map((entry) => ({
    ...presentEntry(book, entry),
    note: added.length === 1 ? entry.record.note : undefined,
  }));
  return { message: `${logged}: now ${words}`, entries, progress };
}

export const logEntry: Operation<'log_entry'> = async (book, input) => {
  const problems = newProblems();
  const added = readEntry(book, input, 0, problems);
  problems.throwIfAny();
  const { message, entries, progress } = await log(book, added, []);
  return { message, entry: sole(entries), progress: sole(progress), duplicate: false };
};

export const logEntries: Operation<'log_entries'> = async (book, { entries, replaces = [] }) => {
  const problems = newProblems();
  const added = entries.flatMap((entry, index) =>
    readEntry(book, entry, index, problems.under(`entries.${index}`)),
  );
  const replaced = await findEntries(book, replaces, (index) => `replaces.${index}`, problems);
  problems.throwIfAny();
  return { ...(await log(book, added, replaced)), duplicate: false };
};

/** An entry that is moved to a bare day keeps its time of day. */
function movedTo(
  book: Book,
  record: EntryRecord,
  at: string | undefined,
  problems: Problems,
): Moment | undefined {
  if (at === undefined) return undefined;
  const moment = readAt(book, at, problems);
  if (!moment || readDay(book.calendar, at) === undefined) return moment;
  if (moment.day === record.day) return undefined;
  const minuteOfDay = Math.floor((wallTimeAt(book.calendar.timeZone, record.at) % DAY_MS) / 60_000);
  const sameTime = instantOnDay(book.calendar, moment.day, minuteOfDay);
  return sameTime < book.calendar.now ? { day: moment.day, at: sameTime } : moment;
}

export const updateEntry: Operation<'update_entry'> = async (book, input) => {
  const problems = newProblems();
  const found = await findEntries(book, [input.entryId], () => 'entryId', problems);
  const moveTo = input.topicId === undefined ? undefined : checkTopic(book, input.topicId, problems);
  problems.throwIfAny();
  const old = sole(found);
  const topic = moveTo ?? old.topic;

  const total = (input.total ?? old.record.total) || undefined;
  const isRequantified =
    topic !== old.topic ||
    input.value !== undefined ||
    input.unit !== undefined ||
    total !== old.record.total;
  // A new value is in the topic's unit. Without one, the value is taken as it reads now, or as it was given.
  const current = presentEntry(book, old);
  const kept =
    input.unit === undefined
      ? { value: current.value, unit: old.topic.unit }
      : { value: old.record.value, unit: input.unit };
  const given = input.value === undefined ? kept : { value: input.value, unit: input.unit };
  const series = topic.series.find(({ id }) => id === old.record.seriesId);
  const quantity = isRequantified ? readQuantity(topic, { ...given, total }, problems, series) : undefined;
  const moment = movedTo(book, old.record, input.at, problems);
  problems.throwIfAny();

  const note = (input.note ?? old.record.note) || undefined;
  const edited: EntryRecord = JSON.parse(
    JSON.stringify({ ...old.record, ...quantity, ...moment, total, note }),
  );
  const isSame = isDeepStrictEqual(edited, old.record);
  const entry = { topic, record: isSame ? edited : { ...edited, written: book.ledger.revision + 1 } };
  if (!isSame) await editRecords(book, [{ id: edited.id, before: old.record, after: entry.record }]);

  const { progress, words } = await outcomeOf(book, [entry]);
  const [was, is] = [entriesInWords(book, [old]), entriesInWords(book, [entry])];
  const changed =
    was === is
      ? `${isSame ? 'Nothing to change on' : 'Edited'} the entry of ${is}`
      : `Changed ${was} to ${is}`;
  book.draft.sentence = `${changed}.`;
  return { message: `${changed}: now ${words}`, entry: presentEntry(book, entry), progress: sole(progress) };
};

export const deleteEntries: Operation<'delete_entries'> = async (book, { entryIds }) => {
  const problems = newProblems();
  const entries = await findEntries(book, entryIds, (index) => `entryIds.${index}`, problems);
  problems.throwIfAny();
  await editRecords(book, entries.map(removal));
  return { message: `Deleted ${entriesInWords(book, entries)}.` };
};
