import { readFileSync } from 'node:fs';

/** A small seeded generator, so that two runs send the same calls. */
export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs `work` from so many callers at once, until the time is up. Gives each call's milliseconds. */
export async function drive(seconds, callers, work) {
  const end = performance.now() + seconds * 1000;
  const times = [];
  const caller = async () => {
    while (performance.now() < end) times.push(await timed(work));
  };
  await Promise.all(Array.from({ length: callers }, caller));
  return times;
}

export async function inParallel(items, callers, work) {
  const queue = items.entries();
  const results = [];
  const caller = async () => {
    for (const [index, item] of queue) results[index] = await work(item, index);
  };
  await Promise.all(Array.from({ length: callers }, caller));
  return results;
}

/** The user and system time of these processes so far, from Linux's /proc, in ticks of 10 ms. */
export function cpuMs(pids) {
  const ticks = pids.map((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13),
  );
  return ticks.flat().reduce((sum, count) => sum + Number(count) * 10, 0);
}

function memoryMb(pid, field) {
  return (
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
  );
}

export const residentMb = (pid) => memoryMb(pid, 'VmRSS');
export const peakMb = (pid) => memoryMb(pid, 'VmHWM');

export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;
export const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

/** Prints a Markdown table's head, and gives the function that prints a row. */
export function table(title, columns) {
  console.log(`\n### ${title}\n\n| ${columns.join(' | ')} |\n|${'---|'.repeat(columns.length)}`);
  return (...cells) => console.log(`| ${cells.join(' | ')} |`);
}
