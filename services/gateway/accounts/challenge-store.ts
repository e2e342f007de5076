import { hashSecret, newSecret } from '#shared/platform/secrets.js';
import { Challenges } from './model.js';

export const LINK_MINUTES = 15;

const live = (kind: 'link' | 'code', secret: string) => ({
  _id: hashSecret(secret),
  kind,
  expiresAt: { $gt: new Date() },
});

export async function createLink(email: string): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + LINK_MINUTES * 60_000);
  await Challenges.create({ _id: hashSecret(secret), kind: 'link', email, tries: 0, expiresAt });
  return secret;
}

/** The address that a challenge is for, leaving it unused. */
export async function peekChallenge(kind: 'link' | 'code', secret: string): Promise<string | undefined> {
  return (await Challenges.findOne(live(kind, secret)).lean())?.email;
}

/** The address that a challenge is for. Of several callers, only one gets it. */
export async function spendChallenge(kind: 'link' | 'code', secret: string): Promise<string | undefined> {
  return (await Challenges.findOneAndDelete(live(kind, secret)).lean())?.email;
}

export const CODE_MINUTES = 10;
const CODE_TRIES = 5;

/** Keyed with the browser's secret, which is not stored: six digits alone could be found from their hash. */
const hashCode = (secret: string, code: string) => hashSecret(`${secret}:${code}`);

/** Returns the secret that the asking browser keeps. With no code, no guess is ever right. */
export async function createCodeChallenge(email: string, code?: string): Promise<string> {
  const secret = newSecret();
  await Challenges.create({
    _id: hashSecret(secret),
    kind: 'code',
    email,
    codeHash: code && hashCode(secret, code),
    tries: 0,
    expiresAt: new Date(Date.now() + CODE_MINUTES * 60_000),
  });
  return secret;
}

/** The try is counted before it is judged, so parallel guesses get no more tries. */
export async function tryCode(secret: string, code: string): Promise<'right' | 'wrong' | 'spent'> {
  const challenge = await Challenges.findOneAndUpdate(
    { ...live('code', secret), tries: { $lt: CODE_TRIES } },
    { $inc: { tries: 1 } },
    { returnDocument: 'after' },
  ).lean();
  if (!challenge) return 'spent';
  if (challenge.codeHash !== hashCode(secret, code)) return challenge.tries < CODE_TRIES ? 'wrong' : 'spent';
  return (await spendChallenge('code', secret)) ? 'right' : 'spent';
}
