import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { pipeline as connectStreams } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import type { mongo } from 'mongoose';
import { codeOf, reasonOf, SetupError } from '#shared/platform/setup-error.js';

/**
 * A backup is gzipped lines of JSON: a start, each collection and its documents, an end. A document is its
 * stored bytes in base64, because Extended JSON would misread one that has a key such as `$date`.
 */
export type Line =
  | { kind: 'daymark-backup'; migrations: string[]; keys: string[] }
  | { kind: 'collection'; name: string; indexes: mongo.IndexDescription[] }
  | { kind: 'document'; bson: string }
  | { kind: 'end' };

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeLines(file: string, lines: AsyncIterable<Line>): Promise<void> {
  if (existsSync(file)) throw new SetupError(`${file} exists already. Choose a new name for the backup.`);
  const draft = `${file}.${process.pid}.partial`;
  async function* encode(): AsyncGenerator<string> {
    for await (const line of lines) yield `${JSON.stringify(line)}\n`;
  }
  try {
    await pipeline(encode, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new SetupError(`No backup was written to ${file}: ${reasonOf(cause)}`, { cause });
  }
}

export async function* readLines(file: string): AsyncGenerator<Line> {
  // A failure of either stream reaches the loop below.
  const input = connectStreams(createReadStream(file), createGunzip(), () => {});
  try {
    for await (const text of createInterface({ input })) yield JSON.parse(text);
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') throw new SetupError(`There is no file ${file}.`, { cause });
    throw notABackup(file, reasonOf(cause));
  }
}

export function notABackup(file: string, reason: string): SetupError {
  return new SetupError(`${file} is not a whole Daymark backup (${reason}). Nothing was changed.`);
}
