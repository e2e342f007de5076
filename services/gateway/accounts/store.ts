import { newAccountId } from '#shared/platform/ids.js';
import { Accounts } from './model.js';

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

export async function hasAccount(email: string): Promise<boolean> {
  return (await Accounts.exists({ email })) !== null;
}
