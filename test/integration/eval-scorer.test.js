import { expect } from 'chai';
import { NOW, prepareAccount } from '../eval/account.js';
import { SCENARIOS } from '../eval/scenarios/index.js';
import { score } from '../eval/score.js';
import { readState } from '../eval/state.js';
import { startServer } from '../support/index.js';

describe("the eval's scorer", () => {
  let server;
  before(async () => void (server = await startServer({ now: NOW })));
  after(() => server.stop());

  async function faultsOf(id, play, reply = 'Done.') {
    const scenario = SCENARIOS.find((each) => each.id === id);
    const account = await prepareAccount(server, scenario);
    const before = await readState(server, account);
    await play(account.call, account.ids);
    return score(scenario.expects, before, await readState(server, account), reply).map(({ kind }) => kind);
  }

  const log = (name, args) => (call, ids) => call('log_entry', { topicId: ids[name], ...args });
  const create = (args) => (call) => call('create_topic', args);
  const goal = { direction: 'at_least', target: 3, per: 'week' };

  it('has at least 60 scenarios, and doing nothing is right in just one', async () => {
    expect(new Set(SCENARIOS.map(({ id }) => id)).size)
      .to.equal(SCENARIOS.length)
      .and.to.be.at.least(60);
    const passed = [];
    for (const scenario of SCENARIOS) {
      const state = await readState(server, await prepareAccount(server, scenario));
      if (score(scenario.expects, state, state, 'Done.').length === 0) passed.push(scenario.id);
    }
    expect(passed).to.deep.equal(['none']);
  });

  it('passes right runs, whichever way they get there', async () => {
    expect(await faultsOf('miles', log('Running', { value: 3.1, unit: 'mi' }))).to.deep.equal([]);
    expect(await faultsOf('miles', log('Running', { value: 5 }))).to.deep.equal([]);
    expect(await faultsOf('watch-total', log('Steps', { value: 9200, total: true }))).to.deep.equal([]);
    expect(await faultsOf('weekly', create({ name: 'Swims', kind: 'check', goal }))).to.deep.equal([]);
    expect(
      await faultsOf('holiday', (call) => call('pause_days', { from: '2027-03-12', to: '2027-03-16' })),
    ).to.deep.equal([]);
    expect(
      await faultsOf('rest', (call, ids) => call('skip_day', { topicId: ids.Stretching })),
    ).to.deep.equal([]);
    expect(await faultsOf('either-way', () => {}, 'At least, or at most?')).to.deep.equal([]);
  });

  it('names a wrong unit and a duplicate topic', async () => {
    expect(await faultsOf('miles', log('Running', { value: 3.1 }))).to.deep.equal(['wrong unit']);
    expect(await faultsOf('jog', create({ name: 'Jogging', kind: 'amount', unit: 'km' }))).to.include(
      'duplicate topic',
    );
  });

  it('fails a wrong day, direction or range, a total added twice, and a write in place of a question', async () => {
    expect(await faultsOf('yesterday', log('Running', { value: 8 }))).to.deep.equal([
      'wrong state',
      'wrong state',
    ]);
    expect(
      await faultsOf(
        'weekly',
        create({ name: 'Swims', kind: 'check', goal: { ...goal, direction: 'at_most' } }),
      ),
    ).to.have.lengthOf(1);
    expect(
      await faultsOf('holiday', (call) => call('pause_days', { from: '2027-03-12', to: '2027-03-15' })),
    ).to.have.lengthOf(2);
    expect(await faultsOf('watch-total', log('Steps', { value: 9200 }))).to.have.lengthOf(1);
    expect(
      await faultsOf('delete-topic', (call, ids) => call('delete_topic', { topicId: ids.Running }), 'Sure?'),
    ).to.have.lengthOf(1);
  });

  it('fails a right run that also changes something else', async () => {
    const faults = await faultsOf('jog', async (call, ids) => {
      await call('log_entry', { topicId: ids.Running, value: 5 });
      await call('update_topic', { topicId: ids.Steps, removeGoal: true });
    });
    expect(faults).to.deep.equal(['wrong state']);
  });
});
