import { LIMITS } from '#shared/contracts/limits.js';
import { DAY_MS } from '#shared/domain/day.js';
import { insertMissing } from '#shared/platform/collection.js';
import type { JournalItem, Ledger } from '../ledger/ledger.js';
import { type Change, changeOf } from './change.js';
import { changes } from './model.js';

export const UNDO_MS = LIMITS.undoDays * DAY_MS;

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
  { _id: accountId, journal }: Ledger,
  id: string,
): Promise<Change | undefined> {
  const item =
    journal.find((each) => each.id === id) ??
    (await changes().findOne({ _id: `${accountId}:${id}`, accountId }));
  return item ? changeOf(item) : undefined;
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

export async function deleteChanges(accountId: string): Promise<void> {
  await changes().deleteMany({ accountId });
}
