import mongoose from 'mongoose';

/** What this process knows of the MongoDB that it is connected to. */
export const topology = {
  isSharded: false,
  /** Counts the primaries that it has come upon. The first counts, as it may have been elected a moment ago. */
  elections: 1,
};

export async function watchTopology(): Promise<void> {
  mongoose.connection
    .getClient()
    .on('serverDescriptionChanged', ({ previousDescription: before, newDescription: now }) => {
      const isSameTerm = before.type === 'RSPrimary' && String(before.electionId) === String(now.electionId);
      if (now.type === 'RSPrimary' && !isSameTerm) topology.elections += 1;
    });
  const hello = await mongoose.connection.db?.command({ hello: 1 });
  topology.isSharded = hello?.msg === 'isdbgrid';
}
