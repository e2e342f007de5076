import { issueToken } from '#services/gateway/index.js';
import { withPlatform } from './context.js';

export async function run({ email }: { email: string }): Promise<void> {
  const { token } = await withPlatform((platform, tracking) => issueToken(platform, tracking, { email }));
  console.log(token);
}
