import { plural } from '#shared/domain/format.js';
import { checkRange, type Operation, resolveDay } from '../tools/operation.js';
import { newProblems, type Problems } from '../tools/problems.js';
import { fitting, tokensOf } from '../tools/result-size.js';
import { checkTopic } from '../topics/lookup.js';
import { seriesIdsOf, topicOfSeries } from '../topics/topic.js';
import { presentEntry } from './presenters.js';
import type { Placed } from './record.js';
import { searchRecords } from './records.js';

const DEFAULT_LIMIT = 50;

function cursorOf({ day, at, order }: Placed): string {
  return [day, at, order].join('_');
}

function readCursor(cursor: string, problems: Problems): Placed {
  const [day = NaN, at = NaN, order = NaN] = cursor.split('_').map(parseFloat);
  const place = { day, at, order };
  if (!Number.isFinite(day + at + order) || cursorOf(place) !== cursor) {
    problems.add('cursor', 'Send the nextCursor of the last reply, or leave it out.');
  }
  return place;
}

export const queryEntries: Operation<'query_entries'> = async (book, input) => {
  const { topicId, from, to, text, cursor, limit = DEFAULT_LIMIT } = input;
  const problems = newProblems();
  const only = topicId === undefined ? undefined : checkTopic(book, topicId, problems);
  if (from !== undefined && to !== undefined) checkRange(book, from, to, problems);
  const below = cursor === undefined ? undefined : readCursor(cursor, problems);
  problems.throwIfAny();

  const topics = only ? [only] : book.topics;
  const records = await searchRecords(book, {
    seriesIds: seriesIdsOf(topics),
    from: from === undefined ? undefined : resolveDay(book, from),
    to: to === undefined ? undefined : resolveDay(book, to),
    only: 'entries',
    text,
    below,
    newestFirst: true,
    limit: limit + 1,
  });

  const presented = records.slice(0, limit).flatMap((record) => {
    const topic = topicOfSeries(topics, record.seriesId);
    return topic ? [presentEntry(book, { topic, record })] : [];
  });
  const entries = fitting(presented, (entry) => tokensOf(entry, entry.note, entry.given?.unit));
  const last = records[entries.length - 1];
  const nextCursor = last && records.length > entries.length ? cursorOf(last) : undefined;
  const more = nextCursor ? ' There are more: send nextCursor as cursor.' : '';
  const found =
    entries.length === 0
      ? 'No entries match.'
      : `${plural(entries.length, 'entry', 'entries')}, newest first.`;
  return { message: found + more, entries, nextCursor };
};
