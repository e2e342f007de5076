import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import mongoose from 'mongoose';
import { prepareFolders } from '#infra/stack/folders.js';
import { mongoUri, startMongod } from '#infra/stack/mongod.js';
import { startValkey, valkeySocket } from '#infra/stack/valkey.js';
import { afterRun } from './cleanup.js';
import { temporaryFolder } from './processes.js';

export const FAIL_POINTS = ['--setParameter', 'enableTestCommands=1'];
// Tests shift the clock of the services, so the database must not expire documents by its own.
export const MONGOD_ARGS = ['--setParameter', 'ttlMonitorEnabled=false', ...FAIL_POINTS];

/** A store that a test can take down and bring back at the same address. */
export async function restartable(start) {
  let daemon = await start();
  afterRun(() => daemon.stop());
  return {
    stop: () => daemon.stop(),
    start: async () => void (daemon = await start()),
  };
}

async function startOneNode(folders) {
  const node = await restartable(() => startMongod(folders, MONGOD_ARGS));
  return {
    ...node,
    pid: () => Number(readFileSync(path.join(folders.data, 'mongodb/mongod.lock'), 'utf8')),
    uri: (database) => mongoUri(folders, database),
  };
}

async function startRedis(folders) {
  const pidFile = path.join(folders.data, 'redis.pid');
  const redis = await restartable(() => startValkey(folders, ['--databases', '1024', '--pidfile', pidFile]));
  return { ...redis, pid: () => Number(readFileSync(pidFile, 'utf8')) };
}

/**
 * A throwaway MongoDB and Redis, each with `stop()`, `start()` and `pid()`. A test that disturbs either starts
 * its own pair, and passes it to startServer. `mongo` takes one that is running already (see replica-set.js).
 */
export async function startStores({ mongo: given } = {}) {
  const folders = await prepareFolders(temporaryFolder());
  const [mongo, redis] = await Promise.all([given ?? startOneNode(folders), startRedis(folders)]);
  let used = 0;

  /** Settings for an empty database in each store. */
  function allocate() {
    used += 1;
    return {
      MONGODB_URI: mongo.uri(`daymark_${randomBytes(4).toString('hex')}`),
      REDIS_URL: `${valkeySocket(folders)}?db=${used}`,
    };
  }
  return { mongo, redis, allocate };
}

let shared;

export function sharedStores() {
  return (shared ??= startStores());
}

/** Has every server that names no stores use these. Their `prepare(env)` runs before each starts. */
export function shareStores(stores) {
  shared = Promise.resolve(stores);
}

/** A driver handle for looking at what is stored. It connects when first used. */
export function inspect(uri) {
  const client = new mongoose.mongo.MongoClient(uri);
  afterRun(() => client.close());
  return client.db();
}
