import type { ClientSession } from 'mongoose';
import { Refusal } from '#shared/contracts/refusal.js';
import { newAccountId } from '#shared/platform/ids.js';
import { changeAndAnnounce } from './change-store.js';
import { Accounts, Challenges, Connections, Sessions, Tokens } from './model.js';

export interface Account {
  id: string;
  email: string;
}

export async function findOrCreateAccount(email: string): Promise<Account> {
  const { _id } = await Accounts.findOneAndUpdate(
    { email },
    { $setOnInsert: { _id: newAccountId(), createdAt: new Date() } },
    { upsert: true, returnDocument: 'after' },
  )
    .orFail()
    .lean();
  return { id: _id, email };
}

/** An account that is being deleted has no address, and is not found. */
export async function findAccount(accountId: string): Promise<Account | undefined> {
  const account = await Accounts.findById(accountId).lean();
  return account?.email ? { id: accountId, email: account.email } : undefined;
}

/**
 * Call it after storing something for an account. If a deletion overtook the write, the account is marked
 * again, so that the sweep removes what was left behind.
 */
export async function confirmStillOpen(accountId: string): Promise<void> {
  if (await findAccount(accountId)) return;
  await Accounts.updateOne({ _id: accountId }, { $min: { deletingSince: new Date() } }, { upsert: true });
  throw new Refusal('conflict', 'This account has just been deleted.');
}

export async function hasAccount(email: string): Promise<boolean> {
  return (await Accounts.exists({ email })) !== null;
}

/** Shuts every door at once, in one transaction, and leaves the account marked until its data is gone. */
export function closeAccount({ id: accountId, email }: Account): Promise<void> {
  return changeAndAnnounce(accountId, async (session) => {
    const closed = { $unset: { email: true }, $min: { deletingSince: new Date() } };
    await Accounts.updateOne({ _id: accountId }, closed, { session });
    await Challenges.deleteMany({ email }, { session });
    await deleteCredentials(accountId, session);
  });
}

async function deleteCredentials(accountId: string, session: ClientSession): Promise<void> {
  await Sessions.deleteMany({ accountId }, { session });
  await Connections.deleteMany({ accountId }, { session });
  await Tokens.deleteMany({ accountId }, { session });
}

/** The last step of a deletion. It also takes any credential that was being issued as the account closed. */
export function forgetAccount(accountId: string): Promise<void> {
  return changeAndAnnounce(accountId, async (session) => {
    await deleteCredentials(accountId, session);
    await Accounts.deleteOne({ _id: accountId }, { session });
  });
}

export async function closedAccountIds(): Promise<string[]> {
  const closed = await Accounts.find({ deletingSince: { $gte: new Date(0) } }, { _id: 1 }).lean();
  return closed.map(({ _id }) => _id);
}
