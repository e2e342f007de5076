import { withDatabase } from '../database/connect.js';
import { migrate } from '../database/migrate.js';
import { withStores } from './context.js';

export async function run(): Promise<void> {
  const { version, ran } = await withStores((config) => withDatabase(config.MONGODB_URI, migrate));
  for (const name of ran) console.log(`Ran ${name}.`);
  console.log(`The data is at format version ${version}.`);
}
