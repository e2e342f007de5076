import { LIMITS } from '#shared/contracts/limits.js';
import { badField, quote, Refusal } from '#shared/contracts/refusal.js';
import { editRecords } from '../entries/records.js';
import { hasRecordsAfter } from '../entries/store.js';
import { type Book, findItem, setItem } from '../ledger/book.js';
import { fileJournal } from '../ledger/filing.js';
import type { Operation } from '../tools/operation.js';
import { seriesIdsOf, topicOfSeries } from '../topics/topic.js';
import type { Change, Edit } from './change.js';
import { changedFields, stateOf } from './effects.js';
import { findChange, UNDO_MS } from './store.js';

function refuse(reason: string): Refusal {
  return new Refusal('conflict', `This change cannot be undone: ${reason}`);
}

function revert(book: Book, edit: Edit): void {
  const current = findItem(book, edit.part, edit.id);
  if (!current || !edit.before || !edit.after) return setItem(book, edit.part, edit.id, edit.before);
  const before: Record<string, unknown> = { ...edit.before };
  const restored = Object.fromEntries(changedFields(edit).map((key) => [key, before[key]]));
  setItem(book, edit.part, edit.id, { ...current, ...restored });
}

/** Taking back a topic or an import would take along whatever was logged or corrected there since. */
async function checkNothingLaterIsLost(book: Book, change: Change): Promise<void> {
  const attached = new Set(seriesIdsOf(book.topics));
  for (const topic of book.ledger.topics) {
    const detached = seriesIdsOf([topic]).filter((id) => !attached.has(id));
    if (detached.length === 0) continue;
    await fileJournal(book);
    if (await hasRecordsAfter(book.accountId, detached, change.revision)) {
      throw refuse(`${quote(topic.name)} has entries or skips from after it. Undo or delete those first.`);
    }
  }
}

/** Whoever held an ended link or an unpaired TV stays shut out, so those edits are no part of an undo. */
function withoutEndedAccess(change: Change): Change {
  const edits = change.body.edits.filter(({ part, after }) => after ?? (part !== 'links' && part !== 'tvs'));
  if (edits.length === 0 && change.body.edits.length > 0) {
    throw refuse('an ended link or an unpaired TV never comes back. Share or pair again.');
  }
  return { ...change, body: { ...change.body, edits } };
}

export const undoChange: Operation<'undo_change'> = async (book, { changeId }) => {
  const whole = await findChange(book.ledger, changeId);
  if (!whole || book.calendar.now - whole.at > UNDO_MS) {
    const message = `No change of the last ${LIMITS.undoDays} days has this id. list_topics gives the latest in recentChanges.`;
    throw badField('changeId', message, 'not_found');
  }

  const change = withoutEndedAccess(whole);
  const state = await stateOf(book, change);
  if (state.is === 'reverted') return { message: `Already undone: ${change.sentence}` };
  if (state.is === 'overwritten')
    throw refuse(`${state.what} was changed later. Undo the later change first.`);

  const { edits, records, undoes } = change.body;
  for (const edit of edits.toReversed()) revert(book, edit);
  const inverse = records.map(({ id, before, after }) => ({ id, before: after, after: before }));
  if (
    inverse.some(({ before, after }) =>
      [before, after].some((each) => each && !topicOfSeries(book.topics, each.seriesId)),
    )
  ) {
    throw refuse('its topic was deleted or changed kind later. Undo the later change first.');
  }
  await editRecords(book, inverse);
  await checkNothingLaterIsLost(book, change);

  book.draft.undoes = change.id;
  const isRedo = undoes !== undefined && change.sentence.startsWith('Undone: ');
  book.draft.sentence = `${isRedo ? 'Restored' : 'Undone'}: ${change.sentence.replace(/^(Undone|Restored): /, '')}`;
  const stayEnded =
    edits.length < whole.body.edits.length ? ' Its link and TVs stay ended: share or pair again.' : '';
  return { message: book.draft.sentence + stayEnded };
};
