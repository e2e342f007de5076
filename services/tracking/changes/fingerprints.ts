import { hash } from 'node:crypto';
import type { Ledger } from '../ledger/ledger.js';

/** How long an identical call counts as the same call. */
export const DOUBLE_WINDOW_MS = 30_000;

export function fingerprintOf(call: unknown): string {
  return hash('sha256', JSON.stringify(call), 'base64url').slice(0, 14);
}

type Fingerprinted = Pick<Ledger, 'journal' | 'fingerprints'>;

function readNote(note: string): { id?: string; at: number } {
  const [, id, at = ''] = note.split(':');
  return { id, at: parseInt(at, 36) };
}

/** The id of the latest change within the window that a call with this fingerprint made. */
export function recentChangeId(
  { journal, fingerprints }: Fingerprinted,
  fingerprint: string,
  now: number,
): string | undefined {
  let found: { id?: string; at: number } | undefined = journal.findLast(
    (item) => item.fingerprint === fingerprint,
  );
  const start = found ? -1 : fingerprints.lastIndexOf(`${fingerprint}:`);
  if (start >= 0) found = readNote(fingerprints.slice(start, fingerprints.indexOf(';', start)));
  return found && now - found.at < DOUBLE_WINDOW_MS ? found.id : undefined;
}

export function fingerprintsAfterFiling({ journal, fingerprints }: Fingerprinted): string {
  const added = journal.map(({ fingerprint, id, at }) =>
    fingerprint ? `${fingerprint}:${id}:${at.toString(36)};` : '',
  );
  const notes = fingerprints + added.join('');
  const oldest = Date.now() - DOUBLE_WINDOW_MS;
  let start = 0;
  while (start < notes.length) {
    const end = notes.indexOf(';', start);
    if (readNote(notes.slice(start, end)).at > oldest) break;
    start = end + 1;
  }
  return notes.slice(start);
}
