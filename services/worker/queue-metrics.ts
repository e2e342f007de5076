import type { Queue } from 'bullmq';
import { Counter, Gauge, Histogram } from 'prom-client';
import type { Platform } from '#shared/platform/platform.js';

export interface QueueMetrics {
  lag: Histogram<'queue'>;
  runs: Counter<'queue' | 'outcome'>;
}

export function measureQueues({ metrics, redis }: Platform, queues: Queue[]): QueueMetrics {
  const registers = [metrics];
  const backlog = new Gauge({
    name: 'daymark_queue_jobs',
    help: 'Jobs in each queue, by state. Absent while Redis is down.',
    labelNames: ['queue', 'state'],
    registers,
    async collect() {
      backlog.reset();
      if (redis.status === 'ready') await Promise.allSettled(queues.map(count));
    },
  });

  async function count(queue: Queue): Promise<void> {
    const counts = await queue.getJobCounts('waiting', 'active', 'delayed', 'failed');
    for (const [state, jobs] of Object.entries(counts)) backlog.set({ queue: queue.name, state }, jobs);
  }

  return {
    lag: new Histogram({
      name: 'daymark_queue_lag_seconds',
      help: 'How long a job waited past the time that it was due.',
      labelNames: ['queue'],
      buckets: [0.01, 0.05, 0.25, 1, 5, 30, 300],
      registers,
    }),
    runs: new Counter({
      name: 'daymark_job_runs_total',
      help: 'Attempts at a job, by outcome.',
      labelNames: ['queue', 'outcome'],
      registers,
    }),
  };
}
