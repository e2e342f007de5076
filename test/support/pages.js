import axe from 'axe-core';
import { browser } from './browser.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** A page in a browser of its own. `page.faults` gathers script errors and whatever the content policy blocked. */
export async function newPage(server, options) {
  const context = await (
    await browser()
  ).newContext({ baseURL: server.url, reducedMotion: 'reduce', ...options });
  const page = Object.assign(await context.newPage(), { faults: [] });
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (message) => {
    if (/Content Security Policy/i.test(message.text())) page.faults.push(message.text());
  });
  return page;
}

export async function signedInPage(server, email, options) {
  const page = await newPage(server, options);
  await page.goto(await server.loginLink(email));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL('/today');
  return page;
}

/** What axe finds wrong with the page as it stands, of any severity. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}
