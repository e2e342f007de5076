import { type PriceOptions, setUpStripe } from '#services/gateway/index.js';
import { parseSettings } from '#shared/platform/config.js';

export async function run(options: PriceOptions): Promise<void> {
  const lines = await setUpStripe(parseSettings(process.env), options);
  console.log(lines.join('\n'));
}
