import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '#shared/contracts/refusal.js';
import { newSecret } from '#shared/platform/secrets.js';
import { findBilling, type Held, releaseLease, takeLease } from './store.js';

const LEASE_MS = 60_000;
const PATIENCE_MS = 15_000;
const POLL_MS = 50;

/**
 * Runs work on an account's Stripe customer while no other process does, so that two tabs make one customer,
 * and an older answer from Stripe never overwrites a newer. Gives undefined if the account has no record.
 */
export async function withLease<Result>(
  accountId: string,
  work: (held: Held) => Promise<Result>,
): Promise<Result | undefined> {
  const deadline = performance.now() + PATIENCE_MS;
  while (await findBilling(accountId)) {
    const held = await takeLease(accountId, { holder: newSecret(12), until: Date.now() + LEASE_MS });
    if (held) return work(held).finally(() => releaseLease(held));
    if (performance.now() > deadline) {
      throw new Refusal(
        'unavailable',
        'Stripe is slow to answer. Nothing was charged. Try again in a minute.',
      );
    }
    await sleep(POLL_MS);
  }
  return undefined;
}
