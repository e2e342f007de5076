import type { Background } from '#shared/platform/jobs.js';
import type { Platform } from '#shared/platform/platform.js';
import type { Books } from '../ledger/books.js';
import type { ImportId } from './file-store.js';
import { runImport } from './run-import.js';
import { overdueImports } from './store.js';

export const IMPORT_QUEUE = 'imports';
const IMPORTS_AT_ONCE = 2;
const SWEEP_MS = 3000;

export function importBackground(platform: Platform, books: Books): Background {
  const stopping = new AbortController();
  platform.onStop(() => stopping.abort(), 'drain');
  const run = (id: ImportId): Promise<void> => runImport(books, id, stopping.signal);

  // It runs them itself, as Redis may be what is down.
  async function sweep(): Promise<void> {
    for (const id of await overdueImports(20)) {
      await run(id).catch((err: unknown) => platform.log.error({ err }, 'import failed'));
    }
  }

  return {
    jobs: [{ queue: IMPORT_QUEUE, concurrency: IMPORTS_AT_ONCE, run }],
    sweeps: [{ name: IMPORT_QUEUE, everyMs: SWEEP_MS, run: sweep }],
  };
}
