// Puts every server's data on two shards, and makes the shared server two of each service behind Caddy.
import { withDatabase } from '#infra/database/connect.js';
import { migrate } from '#infra/database/migrate.js';
import { shardByAccount } from '#infra/database/sharding.js';
import { startServer, startShardedCluster, startStores } from '../support/index.js';
import { shareServer } from '../support/server.js';
import { shareStores } from '../support/stores.js';

function prepare({ MONGODB_URI }) {
  return withDatabase(MONGODB_URI, (db) => migrate(db).then(() => shardByAccount(db)));
}

export async function mochaGlobalSetup() {
  const mongo = await startShardedCluster();
  shareStores({ ...(await startStores({ mongo })), prepare });
  shareServer(Object.assign(await startServer({ proxy: true }), { shards: mongo.shards }));
}
