import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';

/** Connects in the background and keeps trying. Commands fail at once while Redis is down. */
export function connectRedis(url: string, log: Logger): Redis {
  const redis = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 2000,
    // Hangs up on a Redis that has stalled, which then counts as down, so that no commands pile up for it.
    socketTimeout: 5000,
    enableAutoPipelining: true,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });

  let isDown = false;
  redis.on('error', (err) => {
    if (!isDown) log.warn({ err }, 'Redis cannot be reached; sweeps do its work until it is back');
    isDown = true;
  });
  redis.on('ready', () => {
    if (isDown) log.info('Redis is back');
    isDown = false;
  });
  return redis;
}

function anotherConnection(redis: Redis, options: Partial<RedisOptions>): Redis {
  // The first connection reports the outage.
  return redis.duplicate(options).on('error', () => {});
}

/** A second connection for what a reply waits on. It takes Redis for down after half a second of silence. */
export function impatientConnection(redis: Redis): Redis {
  return anotherConnection(redis, { socketTimeout: 500 });
}

/** A second connection whose commands wait for Redis to come back, as blocking reads and subscriptions must. */
export function patientConnection(redis: Redis): Redis {
  return anotherConnection(redis, {
    enableOfflineQueue: true,
    enableAutoPipelining: false,
    maxRetriesPerRequest: null,
    commandTimeout: undefined,
    socketTimeout: undefined,
  });
}
