// Measures large imports and exports through REST, each on a fresh server: `node test/bench/import.js [rows...]`.
// Memory and processor time are read from /proc, so it needs Linux.
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanUp } from '../support/cleanup.js';
import { workbook, zip } from '../support/files.js';
import { importingAccount } from '../support/imports.js';
import { eventually, startServer } from '../support/index.js';

const TOPICS = [
  ['Water', 'ml'],
  ['Steps', ''],
  ['Weight', 'kg'],
  ['Running', 'km'],
  ['Reading', 'min'],
];
const HEADER = ['date', 'time', 'topic', 'value', 'unit', 'note'];
const TEN_YEARS_IN_MINUTES = 3650 * 24 * 60;
const PATIENCE = { timeout: 600_000, interval: 250 };

function rowsOf(count) {
  return Array.from({ length: count }, (_, index) => {
    const at = new Date(Date.UTC(2016, 0, 1, 0, (index / count) * TEN_YEARS_IN_MINUTES)).toISOString();
    const [topic, unit] = TOPICS[index % TOPICS.length];
    return [
      at.slice(0, 10),
      at.slice(11, 16),
      topic,
      (10 + ((index * 7) % 900)) / 4,
      unit,
      index % 20 ? '' : `note ${index}`,
    ];
  });
}

function usageOf({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
  return { seconds: (user + system) / 100, peakMb: Math.round(peak / 1024) };
}

/** Runs a step while another account keeps calling, and prints what both saw. */
async function measure({ server, bystander }, label, step) {
  const waits = [];
  let isOver = false;
  const calling = (async () => {
    for (; !isOver; await sleep(150)) {
      const askedAt = performance.now();
      await bystander.call('list_topics');
      waits.push(Math.round(performance.now() - askedAt));
    }
  })();
  const [before, startedAt] = [usageOf(server.gateway), performance.now()];
  const result = await step().finally(() => (isOver = true));
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(2);
  await calling;
  const after = usageOf(server.gateway);
  waits.sort((a, b) => a - b);
  console.log(
    `${label}: ${seconds} s, ${(after.seconds - before.seconds).toFixed(1)} s of processor, peak ${after.peakMb} MB;`,
    `others waited ${waits[waits.length >> 1]} ms (median), ${waits.at(-1)} ms (most); load ${loadavg()[0].toFixed(1)}`,
  );
  return result;
}

async function onFreshServer(work) {
  const server = await startServer();
  const [owner, bystander] = [await importingAccount(server), await importingAccount(server)];
  console.log(`A fresh server: ${usageOf(server.gateway).peakMb} MB`);
  const result = await work({ server, owner, bystander });
  await server.stop();
  return result;
}

async function preview(setting, label, file, count) {
  const size = `${(file.length / 2 ** 20).toFixed(1)} MB`;
  const view = await measure(setting, `${label} (${size}), preview`, () => setting.owner.upload(file));
  if (view.preview?.entries !== count) throw new Error(`${label}: ${view.message ?? view.error.message}`);
  return view;
}

async function importAll(setting, label, file, count) {
  const { owner } = setting;
  const view = await preview(setting, label, file, count);
  await measure(setting, `${label}, apply`, async () => {
    await owner.apply(view);
    await eventually(async () => (await owner.status(view)).status === 'done', PATIENCE);
  });
}

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
try {
  for (const count of counts) {
    const csv = [HEADER, ...rowsOf(count)].map((row) => row.join(',')).join('\n');
    const exported = await onFreshServer(async (setting) => {
      await importAll(setting, `${count} rows of CSV`, csv, count);
      const json = await measure(setting, 'JSON export', () => setting.owner.download('json'));
      await preview(setting, 'The same CSV again', csv, 0);
      return json;
    });
    const [zipped, xlsx] = [zip({ 'daymark.json': exported }), workbook({ Log: [HEADER, ...rowsOf(count)] })];
    await onFreshServer((setting) => importAll(setting, 'That export, zipped', zipped, count));
    await onFreshServer((setting) => preview(setting, `${count} rows of xlsx`, xlsx, count));
  }

  const bomb = zip({ 'bomb.csv': new Uint8Array(2 ** 30) });
  await onFreshServer(async (setting) => {
    const { code, error } = await measure(setting, 'A zip of 1 GB of zeros', () =>
      setting.owner.upload(bomb),
    );
    console.log(code, error.message);
  });
} finally {
  await cleanUp();
}
