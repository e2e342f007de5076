import { get } from 'node:http';
import { eventually } from './eventually.js';

/** The same path on another instance. */
export function at(base, url) {
  return new URL(new URL(url).pathname, base).href;
}

/** Reads server-sent events into `stream.events`, as `{ name, data }`. `stream.isOpen` turns false at the end. */
export async function openStream(url, cookie) {
  const response = await new Promise((resolve, reject) => {
    get(url, { headers: cookie ? { cookie } : {}, agent: false }, resolve).on('error', reject);
  });
  const stream = { status: response.statusCode, response, events: [], text: '', isOpen: true };
  let unread = '';
  response.setEncoding('utf8');
  response.on('data', (chunk) => {
    stream.text += chunk;
    const frames = (unread + chunk).split('\n\n');
    unread = frames.pop();
    for (const frame of frames) {
      const [, name, data] = /^event: (.*)\ndata: (.*)$/s.exec(frame);
      stream.events.push({ name, data: JSON.parse(data) });
    }
  });
  response.on('error', () => {});
  response.on('close', () => (stream.isOpen = false));

  stream.close = () => response.destroy();
  stream.shows = (text) => eventually(() => stream.text.includes(text), { interval: 10 });
  stream.ends = () => eventually(() => !stream.isOpen, { interval: 10 });
  if (stream.status === 200) await stream.shows('\n\n');
  return stream;
}

/** A TV with no script: it keeps its cookie, and `load()` gives the page that it would show. */
export async function switchOnTv(url) {
  const tv = {
    async load() {
      const response = await fetch(`${url}/tv`, { headers: tv.cookie ? { cookie: tv.cookie } : {} });
      tv.cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? tv.cookie;
      const page = await response.text();
      tv.code = /pair\?code=|data-code/.test(page) ? /\b[A-Z]{4}-[A-Z]{4}\b/.exec(page)[0] : undefined;
      return page;
    },
    watch: () => openStream(`${url}/tv/events`, tv.cookie),
  };
  await tv.load();
  return tv;
}

/** A metric's value, summed over these services. */
export async function metricOf(services, name) {
  const pages = await Promise.all(services.map(async ({ metricsUrl }) => (await fetch(metricsUrl)).text()));
  const values = pages.map((page) => Number(new RegExp(`^${name} (\\S+)`, 'm').exec(page)?.[1] ?? 0));
  return values.reduce((sum, value) => sum + value, 0);
}

export async function addTopic(account, name, more = {}) {
  const goal = { direction: 'at_least', target: 2000, per: 'day' };
  return (await account.call('create_topic', { name, kind: 'amount', unit: 'ml', goal, ...more })).topic.id;
}

/** A topic named Water on a shared dashboard. */
export async function sharedWater(account) {
  const topicId = await addTopic(account, 'Water');
  const { dashboard } = await account.call('create_dashboard', { name: 'Kitchen', cards: [{ topicId }] });
  const { url } = await account.call('share_dashboard', { dashboardId: dashboard.id });
  return { topicId, dashboardId: dashboard.id, url };
}
