// A new primary's majority view stays behind acknowledged writes until its own first write has reached a
// majority. After a crash of the whole set, that view is as old as the last checkpoint.
import mongoose from 'mongoose';

const CATCH_UP_MS = 3000;

let elections = 0;
let caughtUpWith = 0;
let catchingUp: Promise<void> | undefined;

export function watchElections(): void {
  mongoose.connection
    .getClient()
    .on('serverDescriptionChanged', ({ previousDescription, newDescription }) => {
      if (newDescription.type === 'RSPrimary' && previousDescription.type !== 'RSPrimary') elections += 1;
    });
}

/** A linearizable read, of anything, returns once all that came before it has reached a majority. */
async function catchUp(): Promise<void> {
  const seen = elections;
  const options = { readConcern: { level: 'linearizable' }, maxTimeMS: CATCH_UP_MS } as const;
  await mongoose.connection.db?.collection<{ _id: string }>('ledgers').findOne({ _id: '' }, options);
  caughtUpWith = seen;
}

/** Makes a majority read show every acknowledged write, by reading again if a new primary may have answered. */
export async function sinceLastElection<Result>(read: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const trusted = caughtUpWith;
    const result = await read();
    if (trusted === elections) return result;
    if (caughtUpWith !== elections) await (catchingUp ??= catchUp().finally(() => (catchingUp = undefined)));
  }
}
