import { Redis } from 'ioredis';
import type { Logger } from 'pino';

/** Connects in the background and keeps trying. Commands fail at once while Redis is down. */
export function connectRedis(url: string, log: Logger): Redis {
  const redis = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 2000,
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

/** A second connection whose commands wait for Redis to come back, as blocking reads and subscriptions must. */
export function patientConnection(redis: Redis): Redis {
  const connection = redis.duplicate({
    enableOfflineQueue: true,
    enableAutoPipelining: false,
    maxRetriesPerRequest: null,
    commandTimeout: undefined,
  });
  // The first connection reports the outage.
  connection.on('error', () => {});
  return connection;
}
