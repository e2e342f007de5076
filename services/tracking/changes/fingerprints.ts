// A ledger notes the calls of the last moments, so that telling a new call from a doubled one needs no query.
// For each filing it has `time:revision:prefixes;` with the last change's time and the first one's revision.
import { hash } from 'node:crypto';
import type { Ledger } from '../ledger/ledger.js';
import { type Change, changeOf } from './change.js';
import { findFingerprinted } from './store.js';

/** How long an identical call counts as the same call. */
export const DOUBLE_WINDOW_MS = 30_000;
/** A false match costs only a query. */
const PREFIX = 5;

type Fingerprinted = Pick<Ledger, '_id' | 'journal' | 'fingerprints'>;

export function fingerprintOf(call: unknown): string {
  return hash('sha256', JSON.stringify(call), 'base64url').slice(0, 14);
}

function unexpired(notes: string, now: number): string {
  let start = 0;
  while (start < notes.length && now - parseInt(notes.slice(start, start + 16)) >= DOUBLE_WINDOW_MS) {
    start = notes.indexOf(';', start) + 1;
  }
  return notes.slice(start);
}

/** The latest change within the window that a call with this fingerprint made. */
export async function recentChange(
  ledger: Fingerprinted,
  fingerprint: string,
  now: number,
): Promise<Change | undefined> {
  let item = ledger.journal.findLast((each) => each.fingerprint === fingerprint);
  const notes = item ? '' : unexpired(ledger.fingerprints, now);
  if (notes.includes(fingerprint.slice(0, PREFIX))) {
    item = await findFingerprinted(ledger._id, fingerprint, Number(notes.split(':', 2)[1]));
  }
  return item && now - item.at < DOUBLE_WINDOW_MS ? changeOf(item) : undefined;
}

export function fingerprintsAfterFiling({ journal, fingerprints }: Fingerprinted): string {
  const prefixes = journal.map(({ fingerprint = '' }) => fingerprint.slice(0, PREFIX)).join('');
  const time = Math.max(...journal.map(({ at }) => at));
  return unexpired(fingerprints + (prefixes && `${time}:${journal[0]?.revision}:${prefixes};`), Date.now());
}
