import type { mongo } from 'mongoose';
import { SetupError } from '#shared/platform/setup-error.js';

/**
 * The field that holds the account id, in each collection that grows with people's history. The rest are
 * directories, which are asked before the account is known (by token, address or link) and stay on one shard.
 */
export const SHARD_KEYS: Record<string, string> = {
  ledgers: '_id',
  entries: 'accountId',
  summaries: 'accountId',
  changes: 'accountId',
  imports: 'accountId',
  import_files: 'accountId',
};

/** Safe to repeat, and to run while Daymark serves. Gives the names of the collections. */
export async function shardByAccount(db: mongo.Db): Promise<string[]> {
  const admin = db.admin();
  if ((await admin.command({ hello: 1 })).msg !== 'isdbgrid') {
    throw new SetupError('Sharding needs a cluster: set MONGODB_URI to its mongos routers.');
  }
  // Every collection is cut at the same points, so that all of an account starts out on one shard.
  for (const [name, field] of Object.entries(SHARD_KEYS)) {
    const key = { [field]: 'hashed' } as const;
    await db.collection(name).createIndex(key);
    await admin.command({ shardCollection: `${db.databaseName}.${name}`, key });
  }
  return Object.keys(SHARD_KEYS);
}
