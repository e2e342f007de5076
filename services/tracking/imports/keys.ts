// How an import tells what is already there. Every record has a key, and a row is added only if its key is
// not matched by one of the account's. Each is matched once, so equal rows within a file are all kept.
import { hash } from 'node:crypto';
import type { EntryRecord } from '../entries/record.js';

/** 64 bits in hex. */
export function keyOf(text: string): string {
  return hash('sha256', text, 'hex').slice(0, 16);
}

/** A typed entry's key follows from its id, so only a row of Daymark's own export can match it. */
export function keyOfRecord(record: Pick<EntryRecord, 'id' | 'importKey'>): string {
  return record.importKey ?? keyOf(record.id);
}

/** Eight bytes a key, where a million strings would take ten times that. */
export async function packKeys(keys: AsyncIterable<string>): Promise<BigUint64Array> {
  let packed = new BigUint64Array(1024);
  let count = 0;
  for await (const key of keys) {
    if (count === packed.length) {
      const full = packed;
      packed = new BigUint64Array(count * 2);
      packed.set(full);
    }
    packed[count++] = BigInt(`0x${key}`);
  }
  return packed.subarray(0, count);
}

/** Gives a function that says whether a key is among `sorted` and not yet matched, and matches it if so. */
export function keyMatcher(sorted: BigUint64Array): (key: string) => boolean {
  const matched = new Uint32Array(sorted.length);
  return (text) => {
    const key = BigInt(`0x${text}`);
    let [first, end] = [0, sorted.length];
    while (first < end) {
      const middle = (first + end) >>> 1;
      if ((sorted[middle] ?? 0n) < key) first = middle + 1;
      else end = middle;
    }
    const used = matched[first] ?? 0;
    if (sorted[first + used] !== key) return false;
    matched[first] = used + 1;
    return true;
  };
}
