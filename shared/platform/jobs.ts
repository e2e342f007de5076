import type { JobsOptions } from 'bullmq';

/** Jobs carry ids only, and only say where to look: MongoDB knows what is left to do. */
export interface Job<Data = never> {
  queue: string;
  concurrency?: number;
  run(data: Data): Promise<void>;
}

/** Runs on a process timer, so that it finds the work whose job was lost along with Redis. */
export interface Sweep {
  name: string;
  everyMs: number;
  run(): Promise<void>;
}

/** What a service hands to the worker. */
export interface Background {
  jobs: Job[];
  sweeps: Sweep[];
}

export interface Queues {
  /** Never waits and never throws: a job that cannot be queued is left to its sweep. */
  add(queue: string, data: object, options?: JobsOptions): void;
}
