import { insertMissing } from '#shared/platform/collection.js';
import { newId } from '#shared/platform/ids.js';
import { newHome } from '../dashboards/dashboard.js';
import type { Summary } from '../summaries/summary.js';
import type { JournalItem, Ledger, Settings } from './ledger.js';
import { ledgers } from './model.js';

export type Unfiled = Pick<
  Ledger,
  '_id' | 'revision' | 'journal' | 'filed' | 'recent' | 'fingerprints' | 'settleAt'
>;
export type Filed = Pick<Ledger, 'filed' | 'recent' | 'fingerprints'>;

export interface Commit {
  item: JournalItem;
  /** By dotted path. What is undefined is removed. */
  fields: Record<string, unknown>;
  settleAt?: number;
  mailAt?: number;
}

// Nothing is shown, filed or built upon that a failover could still roll back.
const COMMITTED = { readConcern: { level: 'majority' } } as const;

export async function findLedger(accountId: string): Promise<Ledger | undefined> {
  return (await ledgers().findOne({ _id: accountId }, COMMITTED)) ?? undefined;
}

export async function createLedger(accountId: string, settings: Settings): Promise<void> {
  const parts = { settings: [settings], topics: [], pauses: [], dashboards: [newHome()], links: [], tvs: [] };
  const log = { journal: [], filed: 0, recent: [], fingerprints: '' };
  await insertMissing(ledgers(), [
    { _id: accountId, revision: 0, ...parts, summaries: {}, retired: [], ...log },
  ]);
}

export async function deleteLedger(accountId: string): Promise<void> {
  await ledgers().deleteOne({ _id: accountId });
}

/** False if another write came first. */
export async function commitChange(
  read: Ledger,
  { item, fields, settleAt, mailAt }: Commit,
): Promise<boolean> {
  const removed = Object.keys(fields).filter((path) => fields[path] === undefined);
  const { matchedCount } = await ledgers().updateOne(
    { _id: read._id, revision: read.revision },
    {
      $set: { ...fields, revision: item.revision },
      $push: { journal: item },
      $min: { unfiledSince: item.at, settleAt, mailAt, mailFrom: mailAt },
      ...(removed.length > 0 && { $unset: Object.fromEntries(removed.map((path) => [path, '' as const])) }),
    },
  );
  return matchedCount === 1;
}

/** False if the topic's summary has changed since it was read. Writes to other topics do not matter. */
export async function replaceSummary(read: Ledger, topicId: string, summary: Summary): Promise<boolean> {
  const path = `summaries.${topicId}`;
  const { matchedCount } = await ledgers().updateOne(
    { _id: read._id, 'topics.id': topicId, [`${path}.version`]: read.summaries[topicId]?.version ?? null },
    { $set: { [path]: { ...summary, version: newId('v') } }, $inc: { revision: 1 } },
  );
  return matchedCount === 1;
}

export async function markSettled(read: Ledger, next: number | undefined): Promise<void> {
  const update = next === undefined ? { $unset: { settleAt: '' as const } } : { $set: { settleAt: next } };
  await ledgers().updateOne({ _id: read._id, revision: read.revision }, update);
}

export async function forgetRetired(accountId: string, seriesIds: string[]): Promise<void> {
  await ledgers().updateOne({ _id: accountId }, { $pull: { retired: { id: { $in: seriesIds } } } });
}

export function findUnfiled(accountIds: string[]): Promise<Unfiled[]> {
  const projection = { revision: 1, journal: 1, filed: 1, recent: 1, fingerprints: 1, settleAt: 1 };
  return ledgers()
    .find<Unfiled>({ _id: { $in: accountIds } }, { projection, ...COMMITTED })
    .toArray();
}

/** Takes filed changes off the journals, without disturbing writers. Returns the accounts that are gone. */
export async function trimJournals(trims: { read: Unfiled; filed: Filed }[]): Promise<string[]> {
  const emptied = await ledgers().bulkWrite(
    trims.map(({ read, filed }) => ({
      updateOne: {
        filter: { _id: read._id, revision: read.revision },
        update: { $set: { ...filed, journal: [] }, $unset: { unfiledSince: '' as const } },
      },
    })),
    { ordered: false },
  );
  if (emptied.matchedCount === trims.length) return [];

  // Some were written to meanwhile, and keep their newer changes.
  await ledgers().bulkWrite(
    trims.map(({ read, filed }) => ({
      updateOne: {
        filter: { _id: read._id, filed: { $lt: filed.filed } },
        update: { $set: filed, $pull: { journal: { revision: { $lte: filed.filed } } } },
      },
    })),
    { ordered: false },
  );
  const ids = trims.map(({ read }) => read._id);
  const present = new Set(await ledgers().distinct('_id', { _id: { $in: ids } }));
  return ids.filter((id) => !present.has(id));
}

/** The accounts whose journal or summaries have waited since before this time. */
export async function* overdueAccounts(before: number): AsyncGenerator<string> {
  const filter = { $or: [{ unfiledSince: { $lte: before } }, { settleAt: { $lte: before } }] };
  for await (const { _id } of ledgers()
    .find(filter, { projection: { _id: 1 } })
    .batchSize(200))
    yield _id;
}

/** Replaces a zone that was only a guess. */
export async function confirmZone(accountId: string, timeZone: string): Promise<void> {
  await ledgers().updateOne(
    { _id: accountId, 'settings.timeZoneConfirmed': false },
    {
      $set: { 'settings.0.timeZone': timeZone, 'settings.0.timeZoneConfirmed': true },
      // Any reminders now fall at other instants.
      $min: { mailAt: Date.now(), mailFrom: Date.now() },
      $inc: { revision: 1 },
    },
  );
}
