import type { PlannedPause } from '#shared/contracts/tracking-api.js';
import { isoDay } from '#shared/domain/day.js';
import type { Book } from '../ledger/book.js';
import { pauseCovers } from '../ledger/ledger.js';

const LISTED = 20;

export function recentPauses({ ledger, topics }: Book): PlannedPause[] {
  return ledger.pauses
    .toSorted((a, b) => b.to - a.to)
    .slice(0, LISTED)
    .map((pause) => ({
      from: isoDay(pause.from),
      to: isoDay(pause.to),
      topicIds: topics.map(({ id }) => id).filter((id) => pauseCovers(pause, id)),
      reason: pause.reason,
    }))
    .filter(({ topicIds }) => topicIds.length > 0);
}
