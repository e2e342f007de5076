import { withDatabase } from '../database/connect.js';
import { migrate } from '../database/migrate.js';
import { shardByAccount } from '../database/sharding.js';
import { withStores } from './context.js';

export async function run(): Promise<void> {
  const collections = await withStores(({ MONGODB_URI }) =>
    withDatabase(MONGODB_URI, async (db) => {
      await migrate(db);
      return shardByAccount(db);
    }),
  );
  console.log(`Sharded by account: ${collections.join(', ')}.`);
}
