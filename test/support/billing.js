import { afterRun } from './cleanup.js';
import { eventually } from './eventually.js';
import { importingAccount } from './imports.js';
import { daymark } from './processes.js';
import { startServer } from './server.js';
import { StripeStandIn } from './stripe/index.js';
import { signedInVisitor } from './visitor.js';

export async function startStripe() {
  const stripe = await StripeStandIn.start();
  afterRun(() => stripe.stop());
  return stripe;
}

/** A server with billing on, and the stand-in that it was set up at. It starts while that is down. */
export async function startBilling(options) {
  const stripe = await startStripe();
  const setup = await daymark(['stripe-setup'], stripe.env);
  if (setup.code !== 0) throw new Error(setup.stderr);
  stripe.fault = () => 'down';
  const server = await startServer({ ...options, env: stripe.env });
  stripe.server = server;
  stripe.reset();
  return { server, stripe };
}

let made = 0;

export const newTopic = () => ({ name: `Topic ${++made}`, kind: 'check' });

/** An account with as many topics as Free allows, signed in on the web too. */
export async function fullAccount({ server, stripe }, count = 10) {
  const account = await importingAccount(server);
  const visitor = await signedInVisitor(server, account.email);
  const topicIds = [];
  while (topicIds.length < count) topicIds.push((await account.call('create_topic', newTopic())).topic.id);

  const checkout = async (interval = 'month') =>
    (await visitor.post('/billing/checkout', { interval })).leftFor?.href;

  /** Found out as an assistant would: by making an eleventh topic, which is then taken back. */
  async function plan(url = server.url) {
    const headers = { authorization: `Bearer ${account.token}` };
    const request = { method: 'POST', headers, body: JSON.stringify(newTopic()) };
    const { error, changeId } = await (await fetch(`${url}/api/v1/tools/create_topic`, request)).json();
    if (error) return error.code === 'plan_limit' ? 'free' : error.code;
    await account.call('undo_change', { changeId });
    return 'plus';
  }

  const reaches = (wanted, url) => eventually(async () => (await plan(url)) === wanted, { interval: 150 });

  return {
    ...account,
    visitor,
    topicIds,
    checkout,
    plan,
    reaches,
    customers: () => stripe.account.customersOf(account.email),
    /** Gives the billing page, after a sync. */
    comeBack: async () => (await visitor.get('/billing/return')).html,
    async subscribe(interval) {
      const subscription = stripe.account.pay(await checkout(interval));
      await visitor.get('/billing/return');
      await reaches('plus');
      return subscription;
    },
  };
}
