import { existsSync } from 'node:fs';
import { link, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseSettings } from '#shared/platform/config.js';
import { newSecret } from '#shared/platform/secrets.js';
import { SetupError } from '#shared/platform/setup-error.js';

function keyFile(dataFolder: string): string {
  return path.join(dataFolder, 'secret-keys');
}

/** The keys kept in the data folder, in the form of SECRET_KEYS. The first start makes one. */
export async function keptKeys(dataFolder: string): Promise<string[]> {
  const file = keyFile(dataFolder);
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    await writeFile(draft, `${newSecret()}\n`, { mode: 0o600, flush: true });
    // A link appears whole or not at all, and fails if another start made the file first.
    await link(draft, file).catch((error: unknown) => {
      if (!existsSync(file)) throw error;
    });
    await rm(draft);
  }
  const { SECRET_KEYS } = parseSettings({ SECRET_KEYS: await readFile(file, 'utf8') });
  if (!SECRET_KEYS)
    throw new SetupError(`${file} is empty. Restore it, or delete it to have a new key made.`);
  return SECRET_KEYS;
}

export async function keepKeys(dataFolder: string, keys: string[]): Promise<void> {
  const draft = `${keyFile(dataFolder)}.${process.pid}`;
  await writeFile(draft, `${keys.join(',')}\n`, { mode: 0o600, flush: true });
  await rename(draft, keyFile(dataFolder));
}
