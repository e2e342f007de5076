// What Daymark's own export brings besides topics and entries.
import type { ExportedAccount } from '../exports/format.js';
import { type Book, findItem, putItem } from '../ledger/book.js';
import { pauseCovers, settingsOf } from '../ledger/ledger.js';

/** From a topic's id in the file to its id in this account. */
type TopicIds = Map<string, string>;

function restorePauses(
  book: Book,
  pauses: ExportedAccount['pauses'],
  topicIds: TopicIds,
  wasEmpty: boolean,
): void {
  const ownIds = (ids: string[]): string[] => [...new Set(ids.flatMap((id) => topicIds.get(id) ?? []))];
  for (const pause of pauses) {
    if (findItem(book, 'pauses', pause.id)) continue;
    if (wasEmpty && !pause.topicIds) {
      putItem(book, 'pauses', { ...pause, except: pause.except && ownIds(pause.except) });
      continue;
    }
    // A pause of everything there does not pause the other topics here.
    const covered = ownIds([...topicIds.keys()].filter((id) => pauseCovers(pause, id)));
    if (covered.length > 0) putItem(book, 'pauses', { ...pause, topicIds: covered, except: undefined });
  }
}

/** Settings are taken only into an account that has no topics, whose days they cannot disturb. */
export function restoreAccount(book: Book, account: ExportedAccount, topicIds: TopicIds): void {
  const wasEmpty = book.ledger.topics.length === 0;
  if (wasEmpty)
    putItem(book, 'settings', { ...settingsOf(book), ...account.settings, timeZoneConfirmed: true });
  restorePauses(book, account.pauses, topicIds, wasEmpty);
}
