import pLimit, { type LimitFunction } from 'p-limit';

const READINGS_AT_ONCE = 3;

const everyone = pLimit(READINGS_AT_ONCE);
const accounts = new Map<string, LimitFunction>();

/** Bounds the memory that previews take. An account has one at a time, so that it cannot crowd out the rest. */
export async function inReadingTurn<Result>(accountId: string, work: () => Promise<Result>): Promise<Result> {
  const own = accounts.get(accountId) ?? pLimit(1);
  accounts.set(accountId, own);
  return own(async () => {
    try {
      return await everyone(work);
    } finally {
      if (own.pendingCount === 0) accounts.delete(accountId);
    }
  });
}
