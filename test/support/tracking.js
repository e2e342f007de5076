// Servers and accounts for the tests of tracking, which move the clock and so leave the shared server alone.
import { expect } from 'chai';
import { TOOLS } from '#shared/tools/catalog.js';
import { connectAccount } from './account.js';
import { eventually } from './eventually.js';
import { daysFrom } from './model/dates.js';
import { startServer } from './server.js';

const env = { RATE_LIMIT_PER_MINUTE: '1000000' };
let clocked, workerless, twin;

/** Set its clock before use. */
export function clockedServer() {
  return (clocked ??= startServer({ env }));
}

/** Set its clock before use, and stop its worker if you start it. */
export function workerlessServer() {
  return (workerless ??= startServer({ env, worker: false }));
}

/** Its worker takes the first one's jobs too, so from here on their clocks move together. */
async function startTwin(first) {
  const { MONGODB_URI, REDIS_URL, SECRET_KEYS } = first.env;
  const second = await startServer({
    env: { ...env, MONGODB_URI, REDIS_URL, SECRET_KEYS },
    now: first.now(),
  });
  const { setClock } = first;
  first.setClock = (instant) => Promise.all([setClock(instant), second.setClock(instant)]);
  return second;
}

/** The clocked server and a second instance on the same stores, both at this instant. */
export async function twoInstances(now) {
  const first = await clockedServer();
  const second = await (twin ??= startTwin(first));
  await first.setClock(now);
  return [first, second];
}

/** Every result of these calls is checked against its tool's output schema, and may hold nothing more. */
function checked(account) {
  const call = async (name, args) => {
    const result = await account.call(name, args);
    expect(TOOLS[name].output.parse(result)).to.deep.equal(result);
    return result;
  };
  let repeat = 0;
  let created = 0;
  return {
    ...account,
    call,
    /** Gives its id. */
    topic: async (fields) => (await call('create_topic', { name: `Topic ${++created}`, ...fields })).topic.id,
    /** Never taken for a doubled call. */
    log: (topicId, value, at, more) => call('log_entry', { topicId, value, at, repeat: ++repeat, ...more }),
    /** `values` is by day. */
    logDays: (topicId, values) =>
      call('log_entries', {
        entries: Object.entries(values).map(([at, value]) => ({ topicId, at, value })),
        repeat: ++repeat,
      }),
    summary: async (topicId, more) => (await call('summarize_topic', { topicId, ...more })).topics[0],
    listed: async (topicId) =>
      (await call('list_topics', { includeArchived: true })).topics.find(({ id }) => id === topicId),
    entries: async (topicId, more) => (await call('query_entries', { topicId, ...more })).entries,
    undo: ({ changeId }) => call('undo_change', { changeId }),
  };
}

export async function newOwner(server, timeZone = 'UTC') {
  return checked(await server.newAccount({ timeZone }));
}

/** The same account, through another instance. */
export async function through(server, { email, accountId, token }) {
  return checked(await connectAccount(server.url, { email, accountId, token }));
}

/** A new account on the clocked server, at this instant. */
export async function ownerAt(now, timeZone) {
  const server = await clockedServer();
  await server.setClock(now);
  return { ...(await newOwner(server, timeZone)), server };
}

/** Waits until the worker has filed the account's changes and renewed its summaries. Gives its ledger. */
export function settled(server, { accountId }) {
  return eventually(async () => {
    const ledger = await server.db.collection('ledgers').findOne({ _id: accountId });
    return ledger.journal.length === 0 && !(ledger.settleAt <= server.now().getTime()) && ledger;
  });
}

/** The paths of the fields that an error names. */
export function badPaths(text) {
  return text
    .split('\n')
    .slice(1)
    .map((line) => line.split(': ')[0]);
}

export const THURSDAY = '2026-09-17T09:00:00Z';

export const atLeast = (target, per = 'day') => ({ direction: 'at_least', target, per });
export const atMost = (target, per = 'day') => ({ direction: 'at_most', target, per });

/** The same value on each day of a range, for `logDays`. */
export function everyDay(first, last, value = 1) {
  return Object.fromEntries(daysFrom(first, last).map((day) => [day, value]));
}

export function statusesOf({ periods }) {
  return periods.map(({ status }) => status).join(' ');
}
