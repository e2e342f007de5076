// A new primary's majority view stays behind acknowledged writes until its own first write has reached a
// majority. After a crash of the whole set, that view is as old as the last checkpoint.
import mongoose, { type mongo } from 'mongoose';
import { topology } from './topology.js';

const MAJORITY = { readConcern: { level: 'majority' } } as const;
/** Returns once all that came before it has reached a majority, which costs about as much as a write. */
const LINEARIZABLE = { readConcern: { level: 'linearizable' }, maxTimeMS: 3000 } as const;

let caughtUpWith = 0;
let catchingUp: Promise<void> | undefined;

async function catchUp(): Promise<void> {
  const seen = topology.elections;
  await mongoose.connection.db?.collection<{ _id: string }>('ledgers').findOne({ _id: '' }, LINEARIZABLE);
  caughtUpWith = seen;
}

/** A read that shows every acknowledged write, and nothing that a failover could still roll back. */
export async function readCommitted<Result>(
  read: (options: mongo.FindOptions) => Promise<Result>,
): Promise<Result> {
  // A router hides the elections of its shards.
  if (topology.isSharded) return read(LINEARIZABLE);
  for (;;) {
    const trusted = caughtUpWith;
    const result = await read(MAJORITY);
    if (trusted === topology.elections) return result;
    if (caughtUpWith !== topology.elections)
      await (catchingUp ??= catchUp().finally(() => (catchingUp = undefined)));
  }
}
