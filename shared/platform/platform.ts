import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Config } from './config.js';
import type { Queues } from './jobs.js';

/** What every service is given. MongoDB is mongoose's default connection, opened before any service starts. */
export interface Platform {
  config: Config;
  log: Logger;
  metrics: Registry;
  /** Its commands fail at once while Redis is down. */
  redis: Redis;
  queues: Queues;
  /** Registers a step of shutdown. `drain` steps run first, while requests are still being finished. */
  onStop: (step: () => unknown, phase?: 'drain' | 'close') => void;
}
