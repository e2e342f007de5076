import mongoose, { type mongo } from 'mongoose';
import { DURABLE } from '#shared/platform/mongo.js';
import { reasonOf, SetupError } from '#shared/platform/setup-error.js';

/** A connection of its own for upkeep, whose steps may run far longer than a request is allowed to. */
export async function withDatabase<T>(uri: string, work: (db: mongo.Db) => Promise<T>): Promise<T> {
  const client = await connect(uri);
  try {
    await requireReplicaSet(client);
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
    throw new SetupError(
      `MongoDB cannot be reached (${reasonOf(cause)}). Check MONGODB_URI, or unset it to have Daymark run its own.`,
      { cause },
    );
  }
}

async function requireReplicaSet(client: mongo.MongoClient): Promise<void> {
  const { setName, msg } = await client.db('admin').command({ hello: 1 });
  if (setName || msg === 'isdbgrid') return;
  throw new SetupError(
    'MONGODB_URI names a standalone server, and Daymark needs the transactions of a replica set. ' +
      'One node will do: start mongod with `--replSet rs0`, then run `rs.initiate()` in mongosh.',
  );
}
