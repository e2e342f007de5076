import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it neither throws nor gives false or null, and gives its result. */
export async function eventually(check, { timeout = 30_000, interval = 50 } = {}) {
  const deadline = performance.now() + timeout;
  for (;;) {
    try {
      const result = await check();
      if (result !== false && result !== null) return result;
      throw new Error(`Still ${result} after ${timeout} ms: ${check}`);
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(interval);
  }
}
