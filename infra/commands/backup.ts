import { parseSettings } from '#shared/platform/config.js';
import { backUp } from '../database/backup.js';
import { withDatabase } from '../database/connect.js';
import { typedPath, withStores } from './context.js';

export async function run(name: string): Promise<void> {
  const file = typedPath(name);
  const documents = await withStores(({ MONGODB_URI, SECRET_KEYS }) => {
    // Keys that Daymark made are part of its data. Those that the operator set stay with the operator.
    const keys = parseSettings(process.env).SECRET_KEYS ? [] : SECRET_KEYS;
    return withDatabase(MONGODB_URI, (db) => backUp(db, file, keys));
  });
  console.log(`Backed up ${documents} documents to ${file}. It holds everyone's data: keep it private.`);
}
