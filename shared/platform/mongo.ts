import mongoose from 'mongoose';
import { watchTopology } from './topology.js';

// With `true`, a misspelt tenant key would be dropped from the filter, which then matches every account.
mongoose.set('strictQuery', 'throw');
mongoose.set('autoIndex', false);
mongoose.set('autoCreate', false);
mongoose.set('bufferCommands', false);

export const DURABLE = { w: 'majority', journal: true } as const;

/** Opens mongoose's default connection. While MongoDB is down or stalled, an operation fails within seconds. */
export async function connectMongo(uri: string): Promise<void> {
  await mongoose.connect(uri, {
    appName: 'daymark',
    writeConcern: DURABLE,
    readPreference: 'primary',
    serverSelectionTimeoutMS: 3000,
    connectTimeoutMS: 3000,
    waitQueueTimeoutMS: 5000,
    socketTimeoutMS: 10_000,
  });
  await watchTopology();
}

export async function disconnectMongo(): Promise<void> {
  await mongoose.disconnect();
}

export async function isMongoReachable(): Promise<boolean> {
  try {
    // This driver accepts `timeoutMS` and ignores it.
    const reply = await mongoose.connection.db?.command({ ping: 1 }, { signal: AbortSignal.timeout(2000) });
    return reply !== undefined;
  } catch {
    return false;
  }
}
