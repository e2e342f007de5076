import mongoose, { type mongo } from 'mongoose';
import { DURABLE } from '#shared/platform/mongo.js';
import { SetupError } from '#shared/platform/setup-error.js';

/** A connection of its own for upkeep, whose steps may run far longer than a request is allowed to. */
export async function withDatabase<T>(uri: string, work: (db: mongo.Db) => Promise<T>): Promise<T> {
  const client = await connect(uri);
  try {
    return await work(client.db());
  } finally {
    await client.close();
  }
}

async function connect(uri: string): Promise<mongo.MongoClient> {
  try {
    return await mongoose.mongo.MongoClient.connect(uri, {
      writeConcern: DURABLE,
      readPreference: 'primary',
      serverSelectionTimeoutMS: 15_000,
    });
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SetupError(
      `MongoDB cannot be reached (${reason}). Check MONGODB_URI, or unset it to have Daymark run its own.`,
      { cause },
    );
  }
}
