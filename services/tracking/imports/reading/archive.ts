import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { Refusal } from '#shared/contracts/refusal.js';
import { IMPORT_LIMITS, MEGABYTE } from '#shared/contracts/transfer.js';

export interface Member {
  path: string;
  size: number;
  unpack(): Promise<Buffer>;
}

export function isArchive(bytes: Buffer): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(bytes.toString('latin1', 0, 4));
}

function damaged(): never {
  throw new Refusal('invalid_input', 'This zip or workbook is damaged or cut short. Export it again.');
}

/** yauzl stops a member as soon as it outgrows the size that it declares, so that size can be trusted. */
async function unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
  const bytes = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  const pieces: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
  for await (const piece of pieces) filled += piece.copy(bytes, filled);
  return crc32(bytes) === entry.crc32 ? bytes : damaged();
}

async function listEntries(zip: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

/** Lists a zip's files, and refuses one that is past the limits before anything is unpacked. */
export async function openArchive(bytes: Buffer): Promise<Member[]> {
  const zip = await yauzl.fromBufferPromise(bytes).catch(damaged);
  if (zip.entryCount > IMPORT_LIMITS.zipMembers) {
    const message = `This zip holds more than ${IMPORT_LIMITS.zipMembers} files. Zip only what you want to import.`;
    throw new Refusal('too_large', message);
  }

  const entries = await listEntries(zip).catch(damaged);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > IMPORT_LIMITS.unpackedBytes) {
    const limit = IMPORT_LIMITS.unpackedBytes / MEGABYTE;
    throw new Refusal('too_large', `This file unpacks to more than ${limit} MB. Import it in smaller parts.`);
  }
  if (entries.some((entry) => entry.isEncrypted())) {
    throw new Refusal('invalid_input', 'This zip has a password. Unpack it, and upload it without one.');
  }

  const isFolderOrHidden = /\/$|^__MACOSX\/|(^|\/)\.[^/]*$/;
  return entries
    .filter((entry) => !isFolderOrHidden.test(entry.fileName))
    .map((entry) => ({
      path: entry.fileName,
      size: entry.uncompressedSize,
      unpack: () => unpack(zip, entry).catch(damaged),
    }));
}
