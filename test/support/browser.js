import { existsSync } from 'node:fs';
import which from 'which';
import { afterRun } from './cleanup.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** CHROMIUM_PATH, else one that is installed, else the one that Playwright fetched. */
export async function findChromium() {
  const { chromium } = await import('playwright-core');
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true }));
  const places = [process.env.CHROMIUM_PATH, ...onPath, MAC_CHROME, chromium.executablePath()];
  return places.find((place) => place && existsSync(place));
}

async function launchChromium() {
  const { chromium } = await import('playwright-core');
  const launched = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
  afterRun(() => launched.close());
  return launched;
}

let shared;

/** One Playwright browser for the whole run. Make a context for each person, and close it. */
export function browser() {
  return (shared ??= launchChromium());
}
