import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import mongoose from 'mongoose';
import { startDaemon } from '#infra/stack/daemon.js';
import { becomePrimary, MONGODB } from '#infra/stack/mongod.js';
import { findProgram } from '#infra/stack/programs.js';
import { eventually } from './eventually.js';
import { freePort, temporaryFolder } from './processes.js';
import { FAIL_POINTS, MONGOD_ARGS, restartable } from './stores.js';

const QUICK_STOP = {
  mongod: 'shutdownTimeoutMillisForSignaledShutdown=0',
  mongos: 'mongosShutdownTimeoutMillisForSignaledShutdown=0',
};

async function ask(host, command) {
  const client = new mongoose.mongo.MongoClient(`mongodb://${host}/?directConnection=true`, {
    serverSelectionTimeoutMS: 500,
  });
  try {
    return await client.db('admin').command(command);
  } finally {
    await client.close();
  }
}

/** A mongod or mongos on a loopback port: `{ host, pid(), ask(command), stop(), start() }`. */
async function startNode(program, args) {
  const folder = temporaryFolder();
  const port = await freePort();
  const host = `127.0.0.1:${port}`;
  const pidFile = path.join(folder, 'pid');
  mkdirSync(path.join(folder, 'db'));
  const plan = {
    command: path.join(path.dirname(await findProgram(MONGODB)), program),
    args: [
      ['--bind_ip', '127.0.0.1', '--port', String(port), '--nounixsocket', '--pidfilepath', pidFile],
      ['--setParameter', QUICK_STOP[program]],
      args,
    ].flat(),
    cwd: folder,
    logFile: path.join(folder, 'log'),
    isReady: async () => (await ask(host, { hello: 1 })).ok === 1,
  };
  return {
    ...(await restartable(() => startDaemon(plan))),
    host,
    pid: () => Number(readFileSync(pidFile, 'utf8')),
    ask: (command) => ask(host, command),
  };
}

/** Gives `{ members, primary(), uri(database) }`. Pass it to `startStores` as `mongo`. */
export async function startReplicaSet({ name = 'test', size = 3, args = [], settings = {} } = {}) {
  const own = ['--dbpath', 'db', '--replSet', name, '--wiredTigerCacheSizeGB', '0.5', '--oplogSize', '256'];
  const members = await Promise.all(
    Array.from({ length: size }, () => startNode('mongod', [...own, ...MONGOD_ARGS, ...args])),
  );
  const hosts = members.map(({ host }) => host);
  const description = { _id: name, members: hosts.map((host, _id) => ({ _id, host })), settings };

  async function findPrimary() {
    for (const member of members) {
      const hello = await member.ask({ hello: 1 }).catch(() => undefined);
      if (hello?.isWritablePrimary) return member;
    }
    return null;
  }
  const primary = () => eventually(findPrimary, { timeout: 60_000 });

  await becomePrimary(`mongodb://${hosts[0]}/?directConnection=true`, description);
  await primary();
  return {
    members,
    primary,
    address: `${name}/${hosts.join(',')}`,
    uri: (database) => `mongodb://${hosts.join(',')}/${database}?replicaSet=${name}`,
  };
}

/** Two shards behind one router: `{ shards, uri(database) }`. Pass it to `startStores` as `mongo`. */
export async function startShardedCluster() {
  const [config, ...shards] = await Promise.all([
    startReplicaSet({ name: 'config', size: 1, args: ['--configsvr'] }),
    startReplicaSet({ name: 'east', size: 1, args: ['--shardsvr'] }),
    startReplicaSet({ name: 'west', size: 1, args: ['--shardsvr'] }),
  ]);
  const router = await startNode('mongos', ['--configdb', config.address, ...FAIL_POINTS]);
  for (const shard of shards) await router.ask({ addShard: shard.address });
  return { shards, uri: (database) => `mongodb://${router.host}/${database}` };
}
