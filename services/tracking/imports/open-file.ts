import type { ImportChoices, Preview } from '#shared/contracts/transfer.js';
import { calendarAt } from '#shared/domain/calendar.js';
import { parseDay } from '#shared/domain/day.js';
import { streamRecords } from '../entries/store.js';
import type { Book } from '../ledger/book.js';
import { fileJournal } from '../ledger/filing.js';
import { seriesIdsOf } from '../topics/topic.js';
import { type ImportId, loadFile } from './file-store.js';
import { keyOfRecord, packKeys } from './keys.js';
import type { Survey } from './plan.js';
import type { Surveyed } from './store.js';
import { openInThread, type ReaderThread } from './threads.js';

export interface Upload extends ImportId {
  size: number;
  choices: ImportChoices;
}

export interface OpenFile extends Survey {
  reader: ReaderThread;
}

/** A change of zone or day start moves the day of a row that has a time, and can move it this far. */
const DAYS_OF_SLACK = 2;

/** The keys of the account's records on the days that the file covers. */
async function* keysNear(book: Book, preview: Preview): AsyncGenerator<string> {
  const [from, to] = [parseDay(preview.from ?? ''), parseDay(preview.to ?? '')];
  if (from === undefined || to === undefined) return;
  const canHoldTyped = preview.format.startsWith('daymark');
  await fileJournal(book);
  for (const topic of book.topics) {
    const query = { seriesIds: seriesIdsOf([topic]), from: from - DAYS_OF_SLACK, to: to + DAYS_OF_SLACK };
    for await (const record of streamRecords(book.accountId, query)) {
      if (record.importKey ?? canHoldTyped) yield keyOfRecord(record);
    }
  }
}

/** Opens an upload in a thread, and surveys it against the account as the book shows it. Close the reader. */
export async function openFile(book: Book, upload: Upload, now = book.calendar.now): Promise<OpenFile> {
  const topics = book.topics.map(({ id, name, kind, unit, scale, polarity }) => ({
    id,
    name,
    kind,
    unit,
    scale,
    polarity,
  }));
  const calendar = calendarAt(book.calendar, now);
  const reader = await openInThread({
    bytes: await loadFile(upload),
    choices: upload.choices,
    calendar,
    topics,
  });
  try {
    const survey = await reader.ask('survey');
    const keys = await packKeys(keysNear(book, survey.preview));
    if (keys.length === 0) return { ...survey, reader };
    await reader.ask('knowKeys', keys);
    return { ...(await reader.ask('survey')), reader };
  } catch (error) {
    reader.close();
    throw error;
  }
}

export function surveyedOf({ choices }: Upload, { preview, plan }: Survey): Surveyed {
  return { choices, preview, plan, progress: { done: 0, total: preview.entries + preview.skippedDays } };
}
