import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { SHARD_KEYS } from '#infra/database/sharding.js';
import { eventually, inspect, sharedServer } from '../support/index.js';

const WATER = { name: 'Water', kind: 'amount', unit: 'ml' };

async function metric({ metricsUrl }, name) {
  const lines = (await (await fetch(metricsUrl)).text()).split('\n').filter((line) => line.startsWith(name));
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

describe('two of each service behind a proxy, on two shards', function () {
  this.timeout(300_000);
  let server;

  async function newTracker() {
    const account = await server.newAccount();
    const topicId = (await account.call('create_topic', WATER)).topic.id;
    const log = (value, more) => account.call('log_entry', { topicId, value, ...more });
    return { ...account, topicId, log };
  }

  before(async () => (server = await sharedServer()));

  it('counts every one of many calls at once, spread over both gateways', async () => {
    const { log, call, topicId } = await newTracker();
    const served = () =>
      Promise.all(server.gateways.map((each) => metric(each, 'daymark_tool_call_seconds_count')));
    const before = await served();

    await Promise.all(Array.from({ length: 20 }, (_, index) => log(index + 1)));

    expect((await call('summarize_topic', { topicId })).topics[0].value).to.equal(210);
    for (const [index, count] of (await served()).entries()) expect(count).to.be.above(before[index]);
  });

  it('streams an entry to screens on both gateways', async () => {
    const { log, call } = await newTracker();
    const { dashboard } = await call('show_dashboard');
    const { url } = await call('share_dashboard', { dashboardId: dashboard.id });
    const closing = new AbortController();
    const screens = [];

    async function openScreen() {
      const { body } = await fetch(`${url}/events`, { signal: closing.signal });
      const screen = { text: '' };
      const sink = new WritableStream({ write: (text) => void (screen.text += text) });
      body
        .pipeThrough(new TextDecoderStream())
        .pipeTo(sink)
        .catch(() => {});
      screens.push(screen);
    }

    try {
      await Promise.all([openScreen(), openScreen()]);
      for (const gateway of server.gateways)
        expect(await metric(gateway, 'daymark_open_streams')).to.be.above(0);
      await log(777);
      // Sooner than a heartbeat, so that only the push can have brought it.
      await eventually(() => screens.every(({ text }) => text.includes('777')), { timeout: 8000 });
    } finally {
      closing.abort();
    }
  });

  it('fails no call while each service in turn is restarted', async () => {
    const trackers = await Promise.all(Array.from({ length: 8 }, newTracker));
    const rolling = { isOver: false };

    async function restartEach() {
      for (const service of server.services) {
        expect(await service.stop()).to.equal(0);
        await service.start();
      }
    }

    async function keepLogging({ log, call, topicId }) {
      let total = 0;
      for (let value = 1; !rolling.isOver && value <= 500; value++) {
        await log(value);
        total += value;
        await sleep(20);
      }
      expect((await call('summarize_topic', { topicId })).topics[0].value).to.equal(total);
    }

    const restarts = restartEach().finally(() => (rolling.isOver = true));
    const outcomes = await Promise.allSettled([restarts, ...trackers.map(keepLogging)]);
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).to.deep.equal([]);
  });

  describe('the tool calls of one account', () => {
    let shards;

    async function useEveryKindOfCall({ call, log, topicId }) {
      const { entry } = await log(250);
      // More than a ledger's journal holds, so that reads and writes reach the other collections.
      for (let value = 1; value <= 70; value++) await log(value, { at: `2024-03-${10 + (value % 10)}` });
      await call('log_entries', { entries: [{ topicId, value: 5, note: 'with lemon' }] });
      await call('update_entry', { entryId: entry.id, value: 300 });
      await call('query_entries', { topicId, from: '2024-01-01', text: 'lemon' });
      await call('summarize_topic', { from: '2024-01-01', by: 'month' });
      await call('skip_day', { topicId, day: 'yesterday' });
      const { changeId } = await call('delete_entries', { entryIds: [entry.id] });
      await call('undo_change', { changeId });
      const { topic } = await call('create_topic', { ...WATER, name: 'Tea' });
      await call('merge_topics', { fromTopicId: topicId, intoTopicId: topic.id });
      await call('list_topics');
      await call('show_dashboard');
    }

    /** The sharded collections that each shard was asked about while `work` ran. */
    async function collectionsAsked(work) {
      for (const shard of shards) {
        await shard.command({ profile: 0 });
        await shard.collection('system.profile').drop();
        await shard.createCollection('system.profile', { capped: true, size: 50e6 });
        await shard.command({ profile: 2 });
      }
      await work();
      return Promise.all(
        shards.map(async (shard) => {
          const asked = await shard.collection('system.profile').distinct('ns', { appName: 'daymark' });
          return Object.keys(SHARD_KEYS).filter((name) => asked.includes(`${shard.databaseName}.${name}`));
        }),
      );
    }

    before(async () => {
      shards = server.shards.map((shard) => inspect(shard.uri(server.db.databaseName)));
      // The workers' sweeps ask every shard, by design.
      await Promise.all(server.workers.map((worker) => worker.stop()));
    });

    after(() => server.start());

    for (const home of [0, 1]) {
      it(`touch only shard ${home + 1}, when the account lives there`, async () => {
        const tracker = await eventually(async () => {
          const candidate = await newTracker();
          return (
            (await shards[home].collection('ledgers').findOne({ _id: candidate.accountId })) && candidate
          );
        });

        const asked = await collectionsAsked(() => useEveryKindOfCall(tracker));

        expect(asked[home]).to.include.members(['ledgers', 'entries', 'summaries', 'changes']);
        expect(asked[1 - home]).to.deep.equal([]);
      });
    }
  });
});
