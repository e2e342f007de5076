import { LIMITS } from '#shared/contracts/limits.js';
import { DAY_MS } from '#shared/domain/day.js';
import { insertMissing } from '#shared/platform/collection.js';
import type { JournalItem, Ledger, Reversal } from '../ledger/ledger.js';
import { type Change, changeOf } from './change.js';
import { changes } from './model.js';

export const UNDO_MS = LIMITS.undoDays * DAY_MS;

export interface LastReversal {
  id: string;
  depth: number;
}

export async function insertChanges(items: { accountId: string; item: JournalItem }[]): Promise<void> {
  await insertMissing(
    changes(),
    items.map(({ accountId, item }) => ({
      _id: `${accountId}:${item.id}`,
      accountId,
      ...item,
      expiresAt: new Date(item.at + UNDO_MS),
    })),
  );
}

export async function findChange(
  { _id: accountId, journal }: Pick<Ledger, '_id' | 'journal'>,
  id: string,
): Promise<Change | undefined> {
  const item =
    journal.find((each) => each.id === id) ??
    (await changes().findOne({ _id: `${accountId}:${id}`, accountId }));
  return item ? changeOf(item) : undefined;
}

export async function findFingerprinted(
  accountId: string,
  fingerprint: string,
  fromRevision: number,
): Promise<JournalItem | undefined> {
  const filter = { accountId, revision: { $gte: fromRevision }, fingerprint };
  return (await changes().findOne(filter, { sort: { revision: -1 } })) ?? undefined;
}

/** Filed changes, newest first. */
export async function listChanges(
  accountId: string,
  beforeRevision: number,
  limit: number,
): Promise<Change[]> {
  const filter = { accountId, revision: { $lt: beforeRevision } };
  return (await changes().find(filter).sort({ revision: -1 }).limit(limit).toArray()).map(changeOf);
}

/** Filed changes, oldest first, in bounded memory. */
export function changesAfter(accountId: string, revision: number): AsyncIterable<Change> {
  return changes()
    .find({ accountId, revision: { $gt: revision } }, { sort: { revision: 1 }, batchSize: 200 })
    .map(changeOf);
}

/** The latest filed undo or redo of each of these changes that has one. */
export async function lastReversals(
  accountId: string,
  origins: string[],
): Promise<Map<string, LastReversal>> {
  const filter = { accountId, 'reversal.origin': { $in: origins } };
  const options = { projection: { id: 1, reversal: 1 }, sort: { revision: 1 }, hint: 'reversals' } as const;
  const found = await changes().find<{ id: string; reversal: Reversal }>(filter, options).toArray();
  return new Map(found.map(({ id, reversal }) => [reversal.origin, { id, depth: reversal.depth }]));
}

export async function deleteChanges(accountId: string): Promise<void> {
  await changes().deleteMany({ accountId });
}
