// The accounts that scenarios start from.
import { switchOnTv } from '../support/screens.js';

/** A Wednesday afternoon, so that every weekday that a scenario names has one meaning. */
export const NOW = '2027-03-10T15:00:00-05:00';
export const TIME_ZONE = 'America/New_York';

const daily = (direction, target) => ({ direction, target, per: 'day' });

const TOPICS = {
  Water: { kind: 'amount', unit: 'ml', goal: daily('at_least', 2000) },
  Hydration: { kind: 'amount', unit: 'glasses' },
  Calories: { kind: 'amount', unit: 'kcal', goal: daily('at_most', 2200) },
  Protein: { kind: 'amount', unit: 'g', goal: daily('at_least', 120) },
  Running: { kind: 'amount', unit: 'km', goal: { direction: 'at_least', target: 20, per: 'week' } },
  Steps: { kind: 'amount', unit: 'steps', goal: daily('at_least', 8000) },
  Sleep: { kind: 'amount', unit: 'min', goal: { direction: 'between', min: 420, max: 540, per: 'day' } },
  Meditation: { kind: 'amount', unit: 'min', goal: daily('at_least', 10) },
  Reading: { kind: 'amount', unit: 'pages' },
  Spending: { kind: 'amount', unit: 'USD', goal: { direction: 'at_most', target: 1500, per: 'month' } },
  Weight: { kind: 'reading', unit: 'kg' },
  Mood: { kind: 'rating', scale: { min: 1, max: 5 } },
  Stretching: { kind: 'check', goal: daily('at_least', 1) },
  Gym: { kind: 'check', goal: { direction: 'at_least', target: 3, per: 'week' } },
  Coffee: { kind: 'check', goal: daily('at_most', 2) },
  Cigarettes: { kind: 'check', polarity: 'avoid' },
  Headaches: { kind: 'check', polarity: 'avoid' },
};

async function addDashboard(server, account, name, { cards, shared, onTv }) {
  const { dashboard } = await account.call('create_dashboard', {
    name,
    cards: cards.map((topic) => ({ topicId: account.ids[topic] })),
  });
  const dashboardId = dashboard.id;
  if (shared) await account.call('share_dashboard', { dashboardId });
  if (onTv) await account.call('pair_tv', { dashboardId, code: (await switchOnTv(server.url)).code });
}

/** A code that lasts, as a scenario may be played long after it is prepared. */
async function waitingCode(server) {
  const { code } = await switchOnTv(server.url);
  await server.db.collection('pairings').updateMany({}, { $set: { expiresAt: new Date('2199-01-01') } });
  return code;
}

/**
 * Makes a scenario's `topics`, then its `history`: `[topic, arguments, tool]` with log_entry as the default
 * tool, then its `dashboards`. Gives the account with its topics' `ids` by name, what the person `says`, and
 * the call that was `tried`, with its refusal as `result`.
 */
export async function prepareAccount(server, scenario) {
  const { topics = [], history = [], dashboards = {} } = scenario;
  const account = await server.newAccount({ timeZone: TIME_ZONE });
  account.ids = {};
  for (const name of topics) {
    const { topic } = await account.call('create_topic', { name, startDay: '2027-02-01', ...TOPICS[name] });
    account.ids[name] = topic.id;
  }
  for (const [name, args, tool = 'log_entry'] of history) {
    // Over REST, so that the assistant's own first call is never taken for a double of one of these.
    const response = await fetch(`${server.url}/api/v1/tools/${tool}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${account.token}` },
      body: JSON.stringify({ topicId: account.ids[name], ...args }),
    });
    if (!response.ok) throw new Error(`A scenario's history was refused: ${await response.text()}`);
  }
  for (const [name, dashboard] of Object.entries(dashboards))
    await addDashboard(server, account, name, dashboard);

  const code = scenario.hasWaitingTv && (await waitingCode(server));
  account.says = scenario.says.map((line) => line.replace('{code}', code));
  if (scenario.tried) {
    const [name, args] = scenario.tried(account);
    account.tried = { name, arguments: args, result: await account.fail(name, args) };
  }
  return account;
}
