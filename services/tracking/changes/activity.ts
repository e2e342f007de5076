import type { Activity } from '#shared/contracts/tracking-api.js';
import type { Book } from '../ledger/book.js';
import { fileJournal } from '../ledger/filing.js';
import { loadFates } from './reversals.js';
import { listChanges, UNDO_MS } from './store.js';

const PAGE = 40;

export async function recentActivity(book: Book, before = Number.MAX_SAFE_INTEGER): Promise<Activity> {
  await fileJournal(book);
  const found = await listChanges(book.accountId, before, PAGE + 1);
  const kept = found.filter((change) => book.calendar.now - change.at <= UNDO_MS);
  const page = kept.slice(0, PAGE);

  const fateOf = await loadFates(book, page);
  return {
    changes: page.map((change) => ({
      id: change.id,
      at: change.at,
      sentence: change.sentence,
      client: change.body.client,
      undone: fateOf(change).isUndone,
    })),
    before: kept.length > PAGE ? page.at(-1)?.revision : undefined,
  };
}
