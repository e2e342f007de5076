// The mail schedule lives in the ledger, so a change of a topic and of its schedule are one write. These writes
// leave the revision alone, and so never make a tool call start again.
import type { Slot } from '#shared/contracts/mail.js';
import type { Ledger } from '../ledger/ledger.js';
import { ledgers } from '../ledger/model.js';
import type { SentSlot } from './schedule.js';

export async function findAccountsWithMail(limit: number): Promise<string[]> {
  const due = ledgers().find({ mailAt: { $lte: Date.now() } }, { projection: { _id: 1 } });
  const found = await due.sort({ mailAt: 1 }).limit(limit).toArray();
  return found.map(({ _id }) => _id);
}

/** False if the account has changed since it was read, or another worker came first. */
export async function advanceSchedule(
  read: Ledger,
  next: number | undefined,
  mailSent: SentSlot[],
): Promise<boolean> {
  const { matchedCount } = await ledgers().updateOne(
    { _id: read._id, revision: read.revision, mailAt: read.mailAt, mailFrom: read.mailFrom },
    next === undefined
      ? { $set: { mailSent }, $unset: { mailAt: '', mailFrom: '' } }
      : { $set: { mailSent, mailAt: next, mailFrom: next } },
  );
  return matchedCount === 1;
}

export async function reopenSlots(accountId: string, slots: Slot[], retryAt: number): Promise<void> {
  for (const { at, ...sent } of slots) {
    await ledgers().updateOne(
      { _id: accountId },
      { $pull: { mailSent: sent }, $min: { mailFrom: at, mailAt: retryAt } },
    );
  }
}

export async function postponeMail(accountId: string, until: number): Promise<void> {
  await ledgers().updateOne({ _id: accountId, mailAt: { $lt: until } }, { $set: { mailAt: until } });
}
