import { once } from 'node:events';
import { Registry } from 'prom-client';
import type { Config } from './config.js';
import { createLog } from './logging.js';
import { connectMongo, disconnectMongo } from './mongo.js';
import type { Platform } from './platform.js';
import { createQueues } from './queues.js';
import { connectRedis } from './redis.js';
import { createShutdown } from './shutdown.js';

export interface OpenPlatform extends Platform {
  stop: () => Promise<void>;
}

/** All of the platform but MongoDB, whose one connection belongs to the process. */
export async function createPlatform(config: Config, service: string): Promise<OpenPlatform> {
  const log = createLog(config, service);
  const { onStop, stop } = createShutdown(log);
  const redis = connectRedis(config.REDIS_URL, log);
  onStop(() => redis.disconnect());
  // A Redis that is up gets a moment, so that the first jobs are queued. One that is down is not waited for.
  await once(redis, 'ready', { signal: AbortSignal.timeout(500) }).catch(() => {});
  return { config, log, metrics: new Registry(), redis, queues: createQueues(redis, log), onStop, stop };
}

export async function openPlatform(config: Config, service: string): Promise<OpenPlatform> {
  await connectMongo(config.MONGODB_URI);
  const platform = await createPlatform(config, service);
  platform.onStop(disconnectMongo);
  return platform;
}
