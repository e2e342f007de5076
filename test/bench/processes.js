import { connect } from './client.js';
import { drive, median, residentMb, seeded, table, timed, times, verdict } from './measure.js';
import { checkTotals, startOurs } from './sides.js';
import { round } from './throughput.js';
import { CALLS, sender } from './workloads.js';

export async function split({ rounds, seconds }) {
  const sides = [await startOurs(), await startOurs({ split: true })];
  for (const side of sides) side.group = await side.accounts(16, 2);
  const row = table("Daymark's own CPU a call, without the stores", [
    'call',
    'one process, ms',
    'three, ms',
    'ratio',
    'target',
  ]);
  for (const kind of Object.keys(CALLS)) {
    const cases = sides.map((side) => ({
      side,
      send: sender(connect(side.url), kind, side.group, seeded(4)),
      costs: [],
    }));
    for (let count = 0; count <= rounds; count++) {
      for (const { side, send, costs } of cases) costs.push((await round(side, send, seconds)).ownCpu);
    }
    const [one, three] = cases.map(({ costs }) => median(costs.slice(1)));
    row(
      `\`${kind}\``,
      one.toFixed(2),
      three.toFixed(2),
      times(three / one),
      `1.5x ${verdict(three / one <= 1.5)}`,
    );
  }
  for (const side of sides) {
    await checkTotals(side, side.group);
    await side.server.stop();
  }
}

export async function soak({ minutes }) {
  const side = await startOurs();
  const accounts = await side.accounts(200, 0);
  await side.server.stop();
  const startMs = await timed(() => side.server.start());
  const [pid] = side.pids();
  console.log(
    `\nA warm start, with the stores running, takes ${(startMs / 1000).toFixed(1)} s. Idle: ${residentMb(pid).toFixed(0)} MB.`,
  );

  const random = seeded(5);
  const senders = Object.keys(CALLS).map((kind) => sender(connect(side.url), kind, accounts, random));
  const row = table('Memory under a mix of all five calls', ['minute', 'calls', 'resident MB']);
  for (let minute = 1; minute <= minutes; minute++) {
    const { length } = await drive(60, 16, () => senders[random(senders.length)]());
    row(minute, length, residentMb(pid).toFixed(0));
  }
  await checkTotals(side, accounts);
  await side.server.stop();
}
