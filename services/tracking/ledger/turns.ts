import { unavailable } from '#shared/platform/failures.js';

/** Behind a stalled store, those who wait give up instead of each stalling in turn. */
const LONGEST_WAIT_MS = 5000;

const lines = new Map<string, Promise<unknown>>();

/** Writes to one account take turns within a process, so that only other instances make them retry. */
export async function inTurn<Result>(accountId: string, work: () => Promise<Result>): Promise<Result> {
  const askedAt = performance.now();
  const start = () =>
    performance.now() - askedAt > LONGEST_WAIT_MS ? Promise.reject(unavailable()) : work();
  const turn = lines.get(accountId)?.then(start, start) ?? work();
  lines.set(accountId, turn);
  try {
    return await turn;
  } finally {
    if (lines.get(accountId) === turn) lines.delete(accountId);
  }
}
