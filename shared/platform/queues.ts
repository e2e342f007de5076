import { Queue, type DefaultJobOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import type { Queues } from './jobs.js';

const JOB_DEFAULTS: DefaultJobOptions = {
  attempts: 5,
  backoff: { type: 'exponential', delay: 1000, jitter: 0.5 },
  removeOnComplete: true,
  removeOnFail: { count: 1000, age: 7 * 24 * 60 * 60 },
};

export function openQueue(name: string, redis: Redis): Queue {
  const queue = new Queue(name, {
    connection: redis,
    defaultJobOptions: JOB_DEFAULTS,
    streams: { events: { maxLen: 100 } },
    // Opening then sends no command that could fail and leave the queue broken for good.
    skipVersionCheck: true,
    skipWaitingForReady: true,
  });
  // The connection reports its own outages.
  queue.on('error', () => {});
  return queue;
}

export function createQueues(redis: Redis, log: Logger): Queues {
  const opened = new Map<string, Queue>();
  return {
    add(name, data, options) {
      if (redis.status !== 'ready') return;
      const queue = opened.get(name) ?? openQueue(name, redis);
      opened.set(name, queue);
      queue.add(name, data, options).catch((err: unknown) => {
        // A command that ends hangs up on its last jobs, and a sweep finds their work.
        if (redis.stream.writable) log.warn({ err, queue: name }, 'job not queued');
      });
    },
  };
}
