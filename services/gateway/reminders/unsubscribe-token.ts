import { createHmac, timingSafeEqual } from 'node:crypto';
import { MAIL_KINDS, type MailKind } from '#shared/contracts/mail.js';
import type { Config } from '#shared/platform/config.js';

/** All that a mail's link allows: to stop that kind of mail for that account. */
export interface Unsubscription {
  accountId: string;
  kind: MailKind;
}

function tokenOf(key: string, { accountId, kind }: Unsubscription): string {
  const signature = createHmac('sha256', key).update(`unsubscribe\n${accountId}\n${kind}`).digest('hex');
  return `${accountId}-${kind}-${signature.slice(0, 32)}`;
}

export function unsubscribeUrl({ PUBLIC_URL, SECRET_KEYS: [key] }: Config, what: Unsubscription): string {
  if (!key) throw new Error('SECRET_KEYS is empty.');
  return `${PUBLIC_URL}/unsubscribe/${tokenOf(key, what)}`;
}

export function readToken({ SECRET_KEYS }: Config, token: string): Unsubscription | undefined {
  const [accountId = '', name] = token.split('-');
  const kind = MAIL_KINDS.find((each) => each === name);
  if (!kind) return undefined;
  const given = Buffer.from(token);
  const isSigned = SECRET_KEYS.map((key) => Buffer.from(tokenOf(key, { accountId, kind }))).some(
    (expected) => expected.length === given.length && timingSafeEqual(expected, given),
  );
  return isSigned ? { accountId, kind } : undefined;
}
