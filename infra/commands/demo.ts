import { issueLoginLink, issueToken } from '#services/gateway/index.js';
import { newId } from '#shared/platform/ids.js';
import { fillAccount } from '../demo/fill-account.js';
import { withPlatform } from './context.js';
import { DAYMARK } from './invocation.js';

export function run(): Promise<void> {
  return withPlatform(async (platform, tracking) => {
    // Always a new account, so that invented entries never mix with anyone's own.
    const email = `${newId('demo', 6)}@example.com`;
    const { accountId, token } = await issueToken(platform, tracking, { email });
    const url = await fillAccount(tracking, accountId);
    console.log(
      [
        `Made the account ${email}, with a year of invented entries. While Daymark runs:`,
        '',
        `  Its dashboard  ${url}`,
        `  Sign in        ${await issueLoginLink(platform, tracking, { email })}`,
        `  Pair a TV      ${platform.config.PUBLIC_URL}/tv`,
        `  Its token      ${token}`,
        '',
        `The sign-in link works once. For another: ${DAYMARK} login --email ${email}`,
      ].join('\n'),
    );
  });
}
