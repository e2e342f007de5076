import { issueLoginLink } from '#services/gateway/index.js';
import { withPlatform } from './context.js';

export async function run({ email }: { email: string }): Promise<void> {
  console.log(await withPlatform((platform, tracking) => issueLoginLink(platform, tracking, { email })));
}
