// Makes the shared server a small production: two of each service behind Caddy, on two shards.
import { expect } from 'chai';
import { startServer, startShardedCluster, startStores } from '../support/index.js';
import { shareServer } from '../support/server.js';

export async function mochaGlobalSetup() {
  const mongo = await startShardedCluster();
  const server = await startServer({ proxy: true, stores: await startStores({ mongo }) });
  const { code, stderr } = await server.command(['shard']);
  expect(code, stderr).to.equal(0);
  shareServer(Object.assign(server, { shards: mongo.shards }));
}
