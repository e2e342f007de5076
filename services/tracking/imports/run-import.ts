// The worker's part: writes a file's records into series that no topic lists, then attaches them.
import { Refusal } from '#shared/contracts/refusal.js';
import { amountText, invert, parseAmount, parseRatio, scale } from '#shared/domain/amount.js';
import { newId } from '#shared/platform/ids.js';
import type { Reply } from '../changes/change.js';
import { changeIdOfKey } from '../changes/doubles.js';
import { findChange } from '../changes/store.js';
import { type EntryRecord, orderOf } from '../entries/record.js';
import { editRecords } from '../entries/records.js';
import { deleteSeries, insertHiddenRecords } from '../entries/store.js';
import { type Book, openBook } from '../ledger/book.js';
import { type Books, requireLedger } from '../ledger/books.js';
import { Overtaken } from '../ledger/retry.js';
import { findLedger } from '../ledger/store.js';
import { settleAccount } from '../summaries/settle.js';
import { findTopic, seriesIdsOf } from '../topics/topic.js';
import { attach, ATTEMPT_PREFIX, basisOf, seriesIdOf } from './attach.js';
import type { NewRecord } from './file-reader.js';
import type { ImportId } from './file-store.js';
import { openFile, surveyedOf } from './open-file.js';
import { isTopUp, type Plan } from './plan.js';
import { requireAnswers } from './presenters.js';
import {
  type Attempt,
  claimImport,
  type Ending,
  endImport,
  findImport,
  LEASE_MS,
  releaseImport,
  type StoredImport,
  updateHeld,
} from './store.js';
import { batchesOf, type ReaderThread } from './threads.js';

const MOST_TRIES = 6;
/** Past the places that a change of the same revision can have given its own entries. */
const FIRST_PLACE = 1000;

/** The ledger no longer is what the records were written for. */
class BasisChanged extends Error {}
/** This worker is stopping, or the import is no longer its own. */
class Interrupted extends Error {}

interface Run {
  books: Books;
  stored: StoredImport;
  stopping: AbortSignal;
}

/** The change is keyed, so that it is made once however often the job runs. */
const changeKey = ({ importId }: ImportId): string => `import\0${importId}`;

async function save({ stored, stopping }: Run, fields: Partial<StoredImport>): Promise<void> {
  Object.assign(stored, fields);
  if (!(await updateHeld(stored, fields)) || stopping.aborted) throw new Interrupted();
}

function recordOf(
  stored: ImportId,
  attempt: Attempt,
  { position, topic, type, ...content }: NewRecord,
): EntryRecord {
  return {
    id: `${type === 'skip' ? 'k' : 'e'}${attempt.id}${position.toString(36).padStart(5, '0')}`,
    seriesId: seriesIdOf(attempt.id, topic),
    order: orderOf(attempt.revision, FIRST_PLACE + position),
    written: attempt.revision,
    total: type === 'total' || undefined,
    skip: type === 'skip' ? changeIdOfKey(changeKey(stored)) : undefined,
    ...content,
  };
}

async function writeRecords(run: Run, attempt: Attempt, reader: ReaderThread): Promise<void> {
  const { stored } = run;
  let done = 0;
  let batch = await reader.ask('nextBatch');
  while (batch) {
    const { records, through } = batch;
    done += records.length;
    const write = async (): Promise<void> => {
      if (through <= attempt.through || records.length === 0) return;
      await insertHiddenRecords(
        stored.accountId,
        records.map((record) => recordOf(stored, attempt, record)),
      );
      await save(run, { attempt: { ...attempt, through }, progress: { ...stored.progress, done }, tries: 0 });
    };
    [batch] = await Promise.all([reader.ask('nextBatch'), write()]);
  }
}

async function readRecords(reader: ReaderThread): Promise<NewRecord[]> {
  const records: NewRecord[] = [];
  for await (const batch of batchesOf(reader)) records.push(...batch.records);
  return records;
}

/** Adds the records to their topics' first series, in the book's own change. */
function topUp(
  book: Book,
  stored: ImportId,
  attempt: Attempt,
  plan: Plan,
  records: NewRecord[],
): Promise<void> {
  const inThisChange = { ...attempt, revision: book.ledger.revision + 1 };
  const edits = records.map((record) => {
    const topic = findTopic(book.topics, plan.topics[record.topic]?.topic.id ?? '');
    if (!topic) throw new BasisChanged();
    const amount = amountText(scale(parseAmount(record.amount), invert(parseRatio(topic.factor))));
    const after = { ...recordOf(stored, inThisChange, record), seriesId: topic.series[0].id, amount };
    return { id: after.id, after };
  });
  return editRecords(book, edits);
}

/** Deletes what was written and never attached. A series that is retired was attached, and may be again. */
async function discardHidden({ accountId, seriesIds }: StoredImport, changeId?: string): Promise<void> {
  const ledger = await findLedger(accountId);
  // Just after an election a read can lag behind the change, whose series would then look hidden.
  if (ledger && changeId) {
    const change = await findChange(ledger, changeId);
    if (!change || change.revision > ledger.revision) throw new Overtaken();
  }
  const used = new Set(ledger && [...seriesIdsOf(ledger.topics), ...ledger.retired.map(({ id }) => id)]);
  const hidden = seriesIds.filter((id) => !used.has(id));
  if (hidden.length > 0) await deleteSeries(accountId, hidden);
}

async function attemptImport(run: Run, book: Book): Promise<Reply> {
  const { stored, books } = run;
  const { caller } = stored;
  if (!caller) throw new Error('An import is under way that nobody applied.');
  const now = stored.attempt?.now ?? book.calendar.now;
  const { reader, ...survey } = await openFile(book, stored, now);
  const { plan, preview } = survey;
  const basis = basisOf(book, plan);
  const isResumed = stored.attempt?.basis === basis;
  const attempt = (isResumed && stored.attempt) || {
    id: newId(ATTEMPT_PREFIX),
    basis,
    now,
    revision: book.ledger.revision,
    through: 0,
  };

  let added: NewRecord[] = [];
  try {
    if (!isResumed) {
      const seriesIds = [
        ...stored.seriesIds,
        ...plan.topics.map((_, place) => seriesIdOf(attempt.id, place)),
      ];
      await save(run, { ...surveyedOf(stored, survey), attempt, seriesIds });
    }
    requireAnswers(preview);
    if (!isTopUp(plan)) await writeRecords(run, attempt, reader);
    else if (preview.entries + preview.skippedDays > 0) added = await readRecords(reader);
  } finally {
    reader.close();
  }

  await save(run, added.length > 0 ? { progress: { done: added.length, total: added.length } } : {});
  return books.write({ ...caller, idempotencyKey: changeKey(stored) }, async (current) => {
    if (basisOf(current, plan) !== basis) throw new BasisChanged();
    const reply = attach(current, plan, preview, attempt.id);
    await topUp(current, stored, attempt, plan, added);
    return reply;
  });
}

async function importUntilAttached(run: Run): Promise<Reply> {
  const { tries = 1 } = run.stored;
  for (;;) {
    const book = openBook(await requireLedger(run.stored.accountId));
    const made = await findChange(book.ledger, changeIdOfKey(changeKey(run.stored)));
    if (made) return made.body.reply;
    if (tries > MOST_TRIES)
      throw new Refusal('internal', 'The import could not be finished, and nothing was added. Try it again.');
    try {
      return await attemptImport(run, book);
    } catch (error) {
      if (!(error instanceof BasisChanged)) throw error;
    }
  }
}

async function finish(run: Run): Promise<void> {
  const ending = await importUntilAttached(run).then(
    ({ message, changeId }): Ending => ({ status: 'done', outcome: message, changeId }),
    (error: unknown): Ending => {
      if (!(error instanceof Refusal) || error.data.code === 'unavailable') throw error;
      return { status: 'failed', outcome: error.data.fields[0]?.message ?? error.message };
    },
  );
  await save(run, {});
  await discardHidden(run.stored, ending.changeId);
  // So that the first look at the new history is a quick one.
  if (ending.changeId) await settleAccount(run.stored.accountId);
  await endImport(run.stored, ending);
}

/** After any other error the lease runs out, and the sweep takes the import up where it stopped. */
export async function runImport(books: Books, id: ImportId, stopping: AbortSignal): Promise<void> {
  const stored = stopping.aborted ? undefined : await claimImport(id);
  if (!stored) return;
  const renewal = setInterval(() => void updateHeld(stored).catch(() => {}), LEASE_MS / 4);
  try {
    await finish({ books, stored, stopping });
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    // With its account deleted, nobody else knows of the records that were written last.
    await ((await findImport(id)) ? releaseImport(stored) : discardHidden(stored));
  } finally {
    clearInterval(renewal);
  }
}
