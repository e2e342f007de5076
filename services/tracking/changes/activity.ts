import type { Activity } from '#shared/contracts/tracking-api.js';
import type { Book } from '../ledger/book.js';
import { fileJournal } from '../ledger/filing.js';
import { listChanges, UNDO_MS } from './store.js';

const PAGE = 40;

export async function recentActivity(book: Book, before = Number.MAX_SAFE_INTEGER): Promise<Activity> {
  await fileJournal(book);
  const found = await listChanges(book.accountId, before, PAGE + 1);
  const kept = found.filter((change) => book.calendar.now - change.at <= UNDO_MS);
  const page = kept.slice(0, PAGE);

  // Newest first, so that an undo which was itself undone does not count.
  const undone = new Set<string | undefined>();
  for (const change of page) if (!undone.has(change.id)) undone.add(change.body.undoes);
  return {
    changes: page.map(({ id, at, sentence, body }) => ({
      id,
      at,
      sentence,
      client: body.client,
      undone: undone.has(id),
    })),
    before: kept.length > PAGE ? page.at(-1)?.revision : undefined,
  };
}
