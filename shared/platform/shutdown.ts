import type { Logger } from 'pino';
import type { Platform } from './platform.js';

type Step = () => unknown;

export interface Shutdown {
  onStop: Platform['onStop'];
  /** Runs the `drain` steps together, then the `close` steps one by one, the last registered first. */
  stop: () => Promise<void>;
}

export function createShutdown(log: Logger): Shutdown {
  const steps: Record<'drain' | 'close', Step[]> = { drain: [], close: [] };
  let stopping: Promise<void> | undefined;

  async function attempt(step: Step): Promise<void> {
    try {
      await step();
    } catch (err) {
      log.error({ err }, 'a step of shutdown failed');
    }
  }

  async function runSteps(): Promise<void> {
    await Promise.all(steps.drain.map(attempt));
    for (const step of steps.close.toReversed()) await attempt(step);
  }

  return {
    onStop: (step, phase = 'close') => void steps[phase].push(step),
    stop: () => (stopping ??= runSteps()),
  };
}
