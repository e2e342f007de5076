import { setTimeout as sleep } from 'node:timers/promises';
import { Worker, type Job as QueuedJob } from 'bullmq';
import type { Background, Job } from '#shared/platform/jobs.js';
import { describeError } from '#shared/platform/logging.js';
import type { Platform } from '#shared/platform/platform.js';
import { openQueue } from '#shared/platform/queues.js';
import { patientConnection } from '#shared/platform/redis.js';
import { measureQueues, type QueueMetrics } from './queue-metrics.js';
import { startSweeps } from './sweeps.js';

const REPORT_LIMIT_MS = 2000;

/** Runs the jobs and sweeps that the other services export, until the platform stops. */
export function startWorker(platform: Platform, backgrounds: Background[]): void {
  const jobs = backgrounds.flatMap((background) => background.jobs);
  const queues = jobs.map((job) => openQueue(job.queue, platform.redis));
  const metrics = measureQueues(platform, queues);
  for (const job of jobs) consume(platform, job, metrics);

  const sweeps = backgrounds.flatMap((background) => background.sweeps);
  startSweeps(platform, sweeps);
}

function consume(platform: Platform, job: Job, metrics: QueueMetrics): void {
  const { queue, concurrency = 1 } = job;
  const running = new Set<Promise<void>>();

  async function attempt(queued: QueuedJob<never>): Promise<void> {
    if (queued.attemptsMade === 0) {
      const due = queued.timestamp + (queued.opts.delay ?? 0);
      metrics.lag.observe({ queue }, Math.max(0, Date.now() - due) / 1000);
    }
    const { requestId }: { requestId?: string } = queued.data;
    try {
      await job.run(queued.data);
      metrics.runs.inc({ queue, outcome: 'done' });
      platform.log.debug({ queue, requestId }, 'job done');
    } catch (err) {
      metrics.runs.inc({ queue, outcome: 'failed' });
      platform.log.error({ err, queue, requestId, attempt: queued.attemptsMade + 1 }, 'job failed');
      // BullMQ keeps the message in Redis, and the original may quote a person's text.
      throw new Error(describeError(err).type, { cause: err });
    }
  }

  function process(queued: QueuedJob<never>): Promise<void> {
    const run = attempt(queued).finally(() => running.delete(run));
    running.add(run);
    return run;
  }

  const connection = patientConnection(platform.redis);
  const worker = new Worker<never>(queue, process, { connection, concurrency, runRetryDelay: 1000 });
  worker.on('error', (err) => platform.log.debug({ err, queue }, 'queue error'));

  platform.onStop(async () => {
    // An orderly close reports to Redis, and would wait for ever on one that is down or stalled.
    const closed = worker.close(platform.redis.status !== 'ready').catch(() => {});
    await Promise.allSettled(running);
    await Promise.race([closed, sleep(REPORT_LIMIT_MS, undefined, { ref: false })]);
    connection.disconnect();
  }, 'drain');
}
