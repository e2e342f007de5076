import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter } from 'prom-client';
import type { Sweep } from '#shared/platform/jobs.js';
import type { Platform } from '#shared/platform/platform.js';

/** Runs each sweep now, and again `everyMs` after each run ends, so that none overlaps itself. */
export function startSweeps(platform: Platform, sweeps: Sweep[]): void {
  const stopping = new AbortController();
  const failures = new Counter({
    name: 'daymark_sweep_failures_total',
    help: 'Runs of a sweep that threw.',
    labelNames: ['sweep'],
    registers: [platform.metrics],
  });

  async function repeat(sweep: Sweep): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        await sweep.run();
      } catch (err) {
        failures.inc({ sweep: sweep.name });
        platform.log.error({ err, sweep: sweep.name }, 'sweep failed');
      }
      await sleep(sweep.everyMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  setMaxListeners(sweeps.length + 1, stopping.signal);
  const running = sweeps.map(repeat);
  platform.onStop(() => {
    stopping.abort();
    return Promise.all(running);
  }, 'drain');
}
