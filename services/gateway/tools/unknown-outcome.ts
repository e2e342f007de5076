import type { Caller } from '#shared/contracts/caller.js';
import { Refusal } from '#shared/contracts/refusal.js';
import { SEND_AGAIN } from '#shared/platform/failures.js';
import type { ToolName } from '#shared/tools/catalog.js';
import { HINTS } from '#shared/tools/hints.js';

/** An outage can outlast the duplicate guard, so only a key makes it safe to send a write again unseen. */
function wayToRetry({ door, idempotencyKey }: Caller, name: ToolName): string {
  if (door === 'web') return 'Look in Activity before you try again.';
  if (idempotencyKey !== undefined) return 'Send it again shortly, with the same Idempotency-Key.';
  // A change's sentence has no time, so an earlier log of the same amount would pass for this one.
  if (name === 'log_entry' || name === 'log_entries')
    return 'When query_entries answers, look for it there by its time, and send it again only if it is not there.';
  return 'When list_topics answers, look for it in recentChanges, and send it again only if it is not there.';
}

/** A write that met an outage may have been stored before its reply was lost, and its caller is told so. */
export function withUnknownOutcome(refusal: Refusal, caller: Caller, name: ToolName): Refusal {
  const { code, message } = refusal.data;
  if (code !== 'unavailable' || HINTS[name].readOnlyHint) return refusal;
  const advice = `This change may or may not have been saved. ${wayToRetry(caller, name)}`;
  return new Refusal(code, message.replace(SEND_AGAIN, advice));
}
