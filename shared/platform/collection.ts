import mongoose from 'mongoose';

export type Collection<Stored extends object> = mongoose.mongo.Collection<Stored>;

/**
 * A typed collection on mongoose's connection, for the paths of every tool call, where casting each query
 * and document through a schema would cost more than the query itself.
 */
export function collection<Stored extends object>(name: string): () => Collection<Stored> {
  let opened: { db: unknown; handle: Collection<Stored> } | undefined;
  return () => {
    const { db } = mongoose.connection;
    if (!db) throw new Error('MongoDB is not connected.');
    if (opened?.db !== db) opened = { db, handle: db.collection<Stored>(name, { ignoreUndefined: true }) };
    return opened.handle;
  };
}

/** Inserts what is not there yet, so that it is safe to repeat. */
export async function insertMissing<Stored extends object>(
  into: Collection<Stored>,
  documents: mongoose.mongo.OptionalUnlessRequiredId<Stored>[],
): Promise<void> {
  if (documents.length === 0) return;
  try {
    await into.insertMany(documents, { ordered: false });
  } catch (error) {
    if (!(error instanceof mongoose.mongo.MongoBulkWriteError) || error.result.getWriteConcernError())
      throw error;
    const failures = [error.writeErrors].flat();
    if (failures.length === 0 || failures.some((failure) => failure.code !== 11000)) throw error;
  }
}
