// The faults. Each breaks something, calls `hold` for as long as it stays broken, and mends it.
import { Redis } from 'ioredis';
import { afterRun } from '../support/cleanup.js';

/** Longer than the duplicate guard lasts. */
const LONG_OUTAGE_MS = 35_000;

function killService(name, serviceOf, downMs = 500) {
  return {
    name: `kill ${name}`,
    async run(system, hold) {
      await serviceOf(system).kill();
      await hold(downMs);
      await serviceOf(system).start();
    },
  };
}

async function takeDown(stores, signal, during) {
  for (const store of stores) process.kill(store.pid(), signal);
  await Promise.all([during(), ...stores.map((store) => store.stop())]);
  await Promise.all(stores.map((store) => store.start()));
}

async function stall(stores, during) {
  const stalled = stores.map((store) => store.pid());
  const resume = () => stalled.splice(0).forEach((pid) => process.kill(pid, 'SIGCONT'));
  // A stopped process would outlive an interrupted run.
  afterRun(resume);
  for (const pid of stalled) process.kill(pid, 'SIGSTOP');
  await during().finally(resume);
}

async function flush(url) {
  const client = new Redis(url);
  await client.flushall();
  client.disconnect();
}

/** `calls` is what must become of the calls that are made meanwhile: they `work`, or are `refused` quickly. */
export const REPEATED = [
  killService('the gateway', ({ split }) => split.gateway),
  killService('tracking', ({ split }) => split.tracking),
  { ...killService('the worker', ({ split }) => split.worker, 2000), calls: 'work' },
  killService('the all-in-one instance', ({ whole }) => whole.gateway),
  {
    name: 'kill Redis',
    calls: 'work',
    run: ({ redis }, hold) => takeDown([redis], 'SIGKILL', () => hold(2000)),
  },
  {
    name: 'flush Redis',
    calls: 'work',
    run: ({ split }, hold) => flush(split.env.REDIS_URL).then(() => hold(2000)),
  },
  { name: 'stall Redis', calls: 'work', run: ({ redis }, hold) => stall([redis], () => hold(3000)) },
  {
    name: 'stop the primary',
    run: async ({ mongo }, hold) => takeDown([await mongo.primary()], 'SIGTERM', () => hold(2500)),
  },
  {
    name: 'kill the primary',
    run: async ({ mongo }, hold) => takeDown([await mongo.primary()], 'SIGKILL', () => hold(2500)),
  },
  {
    name: 'stall the primary',
    run: async ({ mongo }, hold) => stall([await mongo.primary()], () => hold(4000)),
  },
];

export const ONCE = [
  {
    name: 'kill all of MongoDB',
    calls: 'refused',
    run: ({ mongo }, hold) => takeDown(mongo.members, 'SIGKILL', () => hold(8000)),
  },
  {
    name: 'stall all of MongoDB',
    calls: 'refused',
    run: ({ mongo }, hold) => stall(mongo.members, () => hold(LONG_OUTAGE_MS)),
  },
  {
    name: 'stall both secondaries',
    async run({ mongo }, hold) {
      const primary = await mongo.primary();
      const secondaries = mongo.members.filter((member) => member !== primary);
      await stall(secondaries, () => hold(6000));
    },
  },
];
