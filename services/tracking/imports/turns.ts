import pLimit from 'p-limit';
import { createAccountTurns } from '#shared/platform/account-turns.js';

const READINGS_AT_ONCE = 3;

const everyone = pLimit(READINGS_AT_ONCE);
const inTurn = createAccountTurns(1);

/** Bounds the memory that previews take. An account has one at a time, so that it cannot crowd out the rest. */
export function inReadingTurn<Result>(accountId: string, work: () => Promise<Result>): Promise<Result> {
  return inTurn(accountId, () => everyone(work));
}
