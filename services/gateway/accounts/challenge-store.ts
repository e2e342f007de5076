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
