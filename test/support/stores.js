import mongoose from 'mongoose';
import { prepareFolders } from '#infra/stack/folders.js';
import { mongoUri, startMongod } from '#infra/stack/mongod.js';
import { startValkey, valkeySocket } from '#infra/stack/valkey.js';
import { afterRun } from './cleanup.js';
import { temporaryFolder } from './processes.js';

// Tests shift the clock of the services, so the database must not expire documents by its own.
const MONGOD_ARGS = ['--setParameter', 'ttlMonitorEnabled=false', '--setParameter', 'enableTestCommands=1'];

/** A store that a test can take down and bring back at the same address. */
async function restartable(start) {
  let daemon = await start();
  afterRun(() => daemon.stop());
  return {
    stop: () => daemon.stop(),
    start: async () => void (daemon = await start()),
  };
}

/** A throwaway MongoDB and Redis. A test that stops either starts its own pair, and passes it to startServer. */
export async function startStores({ mongo: wantsMongo = true } = {}) {
  const folders = await prepareFolders(temporaryFolder());
  const [mongo, redis] = await Promise.all([
    wantsMongo && restartable(() => startMongod(folders, MONGOD_ARGS)),
    restartable(() => startValkey(folders, ['--databases', '1024'])),
  ]);
  let used = 0;

  /** Settings for an empty database in each store. */
  function allocate() {
    used += 1;
    return {
      MONGODB_URI: mongoUri(folders, `daymark_${used}`),
      REDIS_URL: `${valkeySocket(folders)}?db=${used}`,
    };
  }
  return { mongo, redis, allocate };
}

let shared;

export function sharedStores() {
  return (shared ??= startStores());
}

/** A driver handle for looking at what is stored. It connects when first used. */
export function inspect(uri) {
  const client = new mongoose.mongo.MongoClient(uri);
  afterRun(() => client.close());
  return client.db();
}
