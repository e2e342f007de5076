// What must hold after any change, whichever tool, undo or import makes it.
import type { Caller, PlanLimits } from '#shared/contracts/caller.js';
import { LIMITS } from '#shared/contracts/limits.js';
import { badField, quote, Refusal } from '#shared/contracts/refusal.js';
import { plural } from '#shared/domain/format.js';
import { nameKey } from '#shared/domain/topic.js';
import type { Book } from './book.js';
import type { Parts } from './ledger.js';

interface Quota {
  noun: string;
  count(parts: Parts): number;
  /** The product's own limit, or the plan's. */
  limit: number | keyof PlanLimits;
  remedy: string;
}

const QUOTAS: Quota[] = [
  {
    noun: 'topic',
    count: ({ topics }) => topics.length,
    limit: LIMITS.topics,
    remedy: 'Merge or delete one first.',
  },
  {
    noun: 'active topic',
    count: ({ topics }) => topics.filter((topic) => !topic.archived).length,
    limit: 'activeTopics',
    remedy: 'Archiving one makes room, and keeps its history.',
  },
  {
    noun: 'pause',
    count: ({ pauses }) => pauses.length,
    limit: LIMITS.pauses,
    remedy: 'Unskip old ones first.',
  },
];

/** An account that is over a limit, as after a downgrade, may stay so but not go further. */
function checkQuotas(book: Book, caller: Caller): void {
  for (const quota of QUOTAS) {
    const { noun, limit, remedy } = quota;
    const most = typeof limit === 'number' ? limit : (caller.limits[limit] ?? Infinity);
    if (quota.count(book) <= Math.max(most, quota.count(book.ledger))) continue;
    if (typeof limit === 'number')
      throw new Refusal('limit_reached', `An account holds at most ${plural(most, noun)}. ${remedy}`);
    throw new Refusal('plan_limit', `This account is limited to ${plural(most, noun)}. ${remedy}`);
  }
}

function checkNames(book: Book): void {
  for (const edit of book.draft.edits) {
    if (edit.part !== 'topics' || !edit.after || edit.after.name === edit.before?.name) continue;
    const key = nameKey(edit.after.name);
    const twin = book.topics.find((topic) => topic.id !== edit.id && nameKey(topic.name) === key);
    if (!twin) continue;
    const state = twin.archived ? ', archived: update_topic with archived false brings it back' : '';
    throw badField(
      'name',
      `There is already a topic ${quote(twin.name)} (id ${twin.id}${state}). Use it, or another name.`,
      'conflict',
    );
  }
}

export function checkInvariants(book: Book, caller: Caller): void {
  if (book.draft.edits.length === 0) return;
  checkNames(book);
  checkQuotas(book, caller);
}
