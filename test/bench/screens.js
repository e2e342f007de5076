import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BEAT_MS } from '#shared/views/stream-protocol.js';
import { metricOf, openStream } from '../support/screens.js';
import { connect } from './client.js';
import { inParallel, median, percentile, residentMb, table, timed, times, verdict } from './measure.js';
import { startOurs } from './sides.js';

const OTHER_SCREENS = 5000;
const OTHER_ACCOUNTS = 1000;

export async function screens() {
  const side = await startOurs();
  const { call } = connect(side.url);
  const [owner] = await side.accounts(1, 2);
  const others = await side.accounts(OTHER_ACCOUNTS, 0);
  const share = async ({ token }) => {
    const { dashboard } = await call(token, 'show_dashboard');
    return `${(await call(token, 'share_dashboard', { dashboardId: dashboard.id })).url}/events`;
  };
  const [address, ...otherAddresses] = await inParallel([owner, ...others], 16, share);

  let repeat = 0;
  const log = () =>
    call(owner.token, 'log_entry', { topicId: owner.topicIds[0], value: 1, repeat: ++repeat });
  /** With pauses, as a person logs, and for long enough to take in the heartbeats. */
  async function sample(measure) {
    const samples = [];
    for (const end = performance.now() + 2 * BEAT_MS; performance.now() < end; await sleep(120))
      samples.push(await measure());
    return samples;
  }

  for (let count = 0; count < 1500; count++) await log();
  const roundTrip = median(await sample(() => timed(log)));

  const stream = await openStream(address);
  async function delay() {
    const count = () => stream.events.filter(({ name }) => name === 'cards').length;
    const before = count();
    const { progress } = await log();
    const shows = () =>
      count() > before &&
      JSON.stringify(stream.events.findLast(({ name }) => name === 'cards')).includes(
        progress.value.toLocaleString('en'),
      );
    return timed(async () => {
      while (!shows()) await once(stream.response, 'data', { signal: AbortSignal.timeout(30_000) });
    });
  }
  for (let count = 0; count < 300; count++) await delay();
  const alone = percentile(await sample(delay), 0.95);

  const [pid] = side.pids();
  const memoryBefore = residentMb(pid);
  const addresses = Array.from(
    { length: OTHER_SCREENS },
    (_, index) => otherAddresses[index % OTHER_ACCOUNTS],
  );
  const crowd = await inParallel(addresses, 16, (url) => openStream(url));
  const amongMany = percentile(await sample(delay), 0.95);
  const open = await metricOf(side.server.services, 'daymark_open_streams');
  if (open !== OTHER_SCREENS + 1) throw new Error(`${open} streams are open.`);
  const kilobytes = ((residentMb(pid) - memoryBefore) * 1024) / OTHER_SCREENS;

  const row = table('From a write to a screen', ['measure', 'figure', 'ratio', 'target']);
  row('idle `log_entry` round trip, median', `${roundTrip.toFixed(1)} ms`, '', '');
  row(
    'reply to screen, p95',
    `${alone.toFixed(1)} ms`,
    times(alone / roundTrip),
    `10x ${verdict(alone <= 10 * roundTrip)}`,
  );
  row(
    'the same with 5,000 other screens open',
    `${amongMany.toFixed(1)} ms`,
    times(amongMany / alone),
    `2x ${verdict(amongMany <= 2 * alone)}`,
  );
  row(
    'resident memory for each of those',
    `${kilobytes.toFixed(0)} KB`,
    '',
    `50 KB ${verdict(kilobytes <= 50)}`,
  );
  for (const each of [stream, ...crowd]) each.close();
  await side.server.stop();
}
