import DataLoader from 'dataloader';
import { topology } from './topology.js';

const MOST_TOGETHER = 32;

/**
 * Sends what concurrent calls ask in one turn of the event loop as one command, which costs little more
 * than one of them would. Nothing is cached and nothing waits. `send` answers each item in order.
 */
export function together<Item, Answer>(
  send: (items: readonly Item[]) => Promise<(Answer | Error)[]>,
): (item: Item) => Promise<Answer> {
  const options = { cache: false, batchScheduleFn: setImmediate };
  const shared = new DataLoader(send, { ...options, maxBatchSize: MOST_TOGETHER });
  const alone = new DataLoader(send, { ...options, batch: false });
  // On a sharded cluster each call goes alone, so that it touches one shard and waits for no other.
  return (item) => (topology.isSharded ? alone : shared).load(item);
}
