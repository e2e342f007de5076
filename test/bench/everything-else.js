// Every other tool, page, export and import, on a small and a large account.
import { isoDay } from '#shared/domain/day.js';
import { TOOL_NAMES } from '#shared/tools/catalog.js';
import { eventually } from '../support/index.js';
import { switchOnTv } from '../support/screens.js';
import { signedInVisitor } from '../support/visitor.js';
import { connect } from './client.js';
import { median, table, timed, times } from './measure.js';
import { startOurs, TODAY } from './sides.js';

const YEARS = [2, 20];
const PASSES = 9;

/** Calls every tool once, and leaves the account as it found it but for a few entries. */
async function useEveryTool(side, account, pass, record) {
  const { call, close } = connect(side.url);
  const [topicId, otherId] = account.topicIds;
  async function tool(name, args, label = '') {
    let result;
    record(`\`${name}\`${label}`, await timed(async () => (result = await call(account.token, name, args))));
    await side.drain();
    return result;
  }
  const undo = ({ changeId }, label) => tool('undo_change', { changeId }, label);
  const day = isoDay(TODAY - 3 - pass);

  await tool('list_topics');
  await tool('get_capabilities');
  await tool('summarize_topic', {}, ', all topics this week');
  await tool('query_entries', {}, ', the latest 50');
  await tool('query_entries', { text: 'nowhere' }, ', a search of notes');
  const { entry } = await tool('log_entry', { topicId, value: 100 + pass, at: day });
  await undo(
    await tool(
      'log_entries',
      { entries: [{ topicId, value: 5, at: isoDay(TODAY - 600) }], repeat: pass },
      ', long ago',
    ),
    ' of a log',
  );
  await tool('update_entry', { entryId: entry.id, value: 1 });
  await tool('delete_entries', { entryIds: [entry.id] });
  await tool('skip_day', { topicId, day });
  await tool('pause_days', { from: day, to: day });
  await tool('unskip_day', { from: day });
  await tool('update_settings', { dayStartHour: pass % 2 });
  await tool('update_topic', { topicId, unit: pass % 2 === 0 ? 'l' : 'ml' }, ', a change of unit');
  const { topic } = await tool('create_topic', { name: `New ${pass}`, kind: 'check' });
  await call(account.token, 'delete_topic', { topicId: topic.id });
  await undo(await tool('merge_topics', { fromTopicId: otherId, intoTopicId: topicId }), ' of a merge');
  const merge = await call(account.token, 'merge_topics', {
    fromTopicId: account.topicIds[2],
    intoTopicId: topicId,
  });
  await tool('summarize_topic', { topicId }, ', straight after a merge');
  await call(account.token, 'undo_change', { changeId: merge.changeId });
  await side.drain();
  await undo(await tool('delete_topic', { topicId: otherId }), ' of a deletion');

  await tool('show_dashboard');
  const { dashboard } = await tool('create_dashboard', {
    name: `Board ${pass}`,
    cards: account.topicIds.map((id) => ({ topicId: id })),
  });
  const dashboardId = dashboard.id;
  await tool('update_dashboard', {
    dashboardId,
    addCards: [{ topicId, widget: 'calendar', visual: 'year' }],
  });
  const { url } = await tool('share_dashboard', { dashboardId });
  const tv = await switchOnTv(side.url);
  await tool('pair_tv', { code: tv.code, dashboardId });
  record('page: a TV', await timed(() => tv.load()));
  record('page: a public link', await timed(async () => (await fetch(url)).text()));
  await tool('unshare_dashboard', { dashboardId, what: 'all' });
  await tool('delete_dashboard', { dashboardId });
  await close();
}

async function openEveryPage(visitor, account, record) {
  const pages = {
    Today: '/today',
    'a topic': `/topics/${account.topicIds[0]}`,
    activity: '/activity',
    dashboards: '/dashboards',
  };
  for (const [name, path] of Object.entries(pages)) {
    const open = async () => {
      const { status } = await visitor.get(path);
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
    };
    record(`page: ${name}`, await timed(open));
  }
}

async function moveEverything(side, account, record) {
  const rest = async (token, path, body) => {
    const init = { method: body ? 'POST' : 'GET', body, headers: { authorization: `Bearer ${token}` } };
    const response = await fetch(`${side.url}/api/v1${path}`, init);
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return response;
  };
  for (const format of ['csv', 'json']) {
    let file;
    record(
      `export as ${format} (ten times the output)`,
      await timed(async () => (file = await (await rest(account.token, `/export?format=${format}`)).text())),
    );
    const { token } = await side.server.newAccount({ connect: false });
    const importFile = async () => {
      const { importId } = await (await rest(token, '/imports', file)).json();
      await rest(token, `/imports/${importId}/apply`, '{}');
      await eventually(
        async () => (await (await rest(token, `/imports/${importId}`)).json()).status === 'done',
        { timeout: 300_000 },
      );
    };
    record(`import of that ${format} (ten times the input)`, await timed(importFile));
    await side.drain();
  }
}

export async function everythingElse() {
  const side = await startOurs();
  const samples = new Map();
  const cases = [];
  for (const [index, years] of YEARS.entries()) {
    const [account] = await side.accounts(1, years);
    const record = (name, ms) =>
      samples
        .set(name, samples.get(name) ?? [[], []])
        .get(name)
        [index].push(ms);
    cases.push({ account, record, visitor: await signedInVisitor(side.server, account.email) });
  }
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { account, record, visitor } of cases) {
      await useEveryTool(side, account, pass, record);
      await openEveryPage(visitor, account, record);
    }
  }
  for (const { account, record } of cases) await moveEverything(side, account, record);

  const untimed = TOOL_NAMES.filter(
    (name) => ![...samples.keys()].some((key) => key.startsWith(`\`${name}\``)),
  );
  if (untimed.length > 0) throw new Error(`These tools were not timed: ${untimed.join(', ')}.`);
  const row = table('Everything else', ['work', '17,520 entries, ms', '175,200 entries, ms', 'ratio']);
  for (const [name, pair] of samples) {
    const [small, large] = pair.map(median);
    row(name, small.toFixed(1), large.toFixed(1), times(large / small));
  }
  await side.server.stop();
}
