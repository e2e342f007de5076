import { parseSettings } from '#shared/platform/config.js';
import { SetupError } from '#shared/platform/setup-error.js';
import { checkBackup, requireNoAccounts, restore } from '../database/backup.js';
import { withDatabase } from '../database/connect.js';
import { keepKeys } from '../stack/keys.js';
import { typedPath, withStores } from './context.js';

export async function run(name: string): Promise<void> {
  const file = typedPath(name);
  const contents = await checkBackup(file);
  await withStores(async ({ MONGODB_URI, DATA_DIR, SECRET_KEYS }, isServing) => {
    if (isServing) throw new SetupError('Daymark is running on this data. Stop it, then restore.');
    await withDatabase(MONGODB_URI, async (db) => {
      await requireNoAccounts(db);
      if (!parseSettings(process.env).SECRET_KEYS) {
        await keepKeys(DATA_DIR, [...new Set([...contents.keys, ...SECRET_KEYS])]);
      }
      await restore(db, file, contents);
    });
  });
  console.log(`Restored ${contents.documents} documents from ${file}.`);
}
