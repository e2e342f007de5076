import { findChromium } from './chromium.js';
import { afterRun } from './cleanup.js';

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
