import { randomInt } from 'node:crypto';
import { Refusal } from '#shared/contracts/refusal.js';
import type { Config } from '#shared/platform/config.js';
import { type Allowance, restore, spend } from '#shared/platform/counter-store.js';
import type { Gateway } from '../gateway.js';
import type { Mailer } from '../mail/mailer.js';
import { createLinkUrl } from './accounts.js';
import { isOpenToAll, maySignIn } from './admission.js';
import { CODE_MINUTES, createCodeChallenge, LINK_MINUTES, tryCode } from './challenge-store.js';

const SENDS: Allowance = {
  name: 'sends',
  points: 5,
  seconds: 3600,
  message: 'Five codes have been sent to this address already.',
};
/**
 * Past SENDS. Anyone can use up an address's allowances, but then its newest mail holds a link that still works:
 * so this is shorter than a link lasts.
 */
const LATE_SENDS: Allowance = {
  name: 'late-sends',
  points: 1,
  seconds: 600,
  message: 'Many codes have been asked for this address. The link in the newest mail signs you in.',
};
const SENDS_BY_NETWORK: Allowance = {
  name: 'network-sends',
  points: 100,
  seconds: 3600,
  message: 'Too many codes have been asked for from this network.',
};
/** Across codes, since each new code would otherwise bring five more guesses. */
const GUESSES: Allowance = {
  name: 'guesses',
  points: 20,
  seconds: 86_400,
  message: 'Too many wrong codes have been tried for this address. The link in the mail still works.',
};

async function mailCode(config: Config, mailer: Mailer, to: string, code: string): Promise<void> {
  const site = new URL(config.PUBLIC_URL).host;
  const paragraphs = [
    `Your code is ${code}.`,
    `Type it into the page at ${site} that asked for it. It works once, for ${CODE_MINUTES} minutes.`,
    `If that page refuses it, sign in with this link within ${LINK_MINUTES} minutes:\n${await createLinkUrl(config, to)}`,
    'If you did not ask for it, you need do nothing.',
  ];
  await mailer.send({ to, subject: `${code} is your Daymark sign-in code`, text: paragraphs.join('\n\n') });
}

/** Returns the secret that the browser must bring back with the code. */
export async function sendCode(
  { config, log }: Gateway,
  mailer: Mailer,
  { email, network }: { email: string; network: string },
): Promise<string> {
  if (mailer.delivery === 'none') throw new Refusal('unavailable', 'This server cannot send mail.');
  await spend(SENDS_BY_NETWORK, network);
  await spend(SENDS, email).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return spend(LATE_SENDS, email);
  });
  if (!(await maySignIn(config, email))) return createCodeChallenge(email);

  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const secret = await createCodeChallenge(email, code);
  const sent = mailCode(config, mailer, email, code).then(
    () => true,
    (err: unknown) => {
      log.error({ err }, 'cannot send a sign-in code: check SMTP_URL');
      return false;
    },
  );
  // Where only some may sign in, waiting for the mail server would show who they are.
  if (isOpenToAll(config) && !(await sent)) {
    throw new Refusal('unavailable', 'The mail could not be sent. Check the address, and try again shortly.');
  }
  return secret;
}

export const CODE_SPENT = 'That code has expired, was used, or was tried too often. Ask for a new one.';

/** Returns only if the code is right, and then it is used up. */
export async function redeemCode(email: string, secret: string, typed: string): Promise<void> {
  const code = typed.normalize('NFKC').replace(/[\s\p{Cf}.-]/gu, '');
  if (!/^\d{6}$/.test(code)) throw new Refusal('invalid_input', 'The code is six digits.');
  await spend(GUESSES, email);
  const outcome = await tryCode(secret, code);
  if (outcome === 'spent') throw new Refusal('invalid_input', CODE_SPENT);
  if (outcome === 'wrong') throw new Refusal('invalid_input', 'That is not the code. Use the newest one.');
  await Promise.all([restore(GUESSES, email), restore(SENDS, email)]);
}
