import { crc32 } from 'node:zlib';
import { Inflate } from 'fflate';
import yauzl from 'yauzl';
import { Refusal } from '#shared/contracts/refusal.js';
import { IMPORT_LIMITS, MEGABYTE } from '#shared/contracts/transfer.js';
import type { Contents } from './text.js';

/** It is unpacked anew, a chunk at a time, whenever it is read. */
export interface Member extends Contents {
  path: string;
}

/** Deflate packs about a thousand to one at most, so a chunk unpacks to no more than 8 MB. */
const PACKED_CHUNK_BYTES = 8 * 1024;

export function isArchive(bytes: Buffer): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(bytes.toString('latin1', 0, 4));
}

function damaged(): never {
  throw new Refusal('invalid_input', 'This zip or workbook is damaged or cut short. Export it again.');
}

/** Stops as soon as the member outgrows the size that it declares, so that size can be trusted. */
function* unpack(packed: Buffer, entry: yauzl.Entry): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  // Node's own inflater cannot be fed from a synchronous loop.
  const inflater = new Inflate((chunk) => {
    // Node 20 can give 0 as the running checksum after an empty chunk.
    if (chunk.length > 0) chunks.push(chunk);
  });
  let [size, checksum] = [0, 0];
  for (let start = 0; start < packed.length; start += PACKED_CHUNK_BYTES) {
    const part = packed.subarray(start, start + PACKED_CHUNK_BYTES);
    const isLast = start + part.length === packed.length;
    try {
      if (entry.isCompressed()) inflater.push(part, isLast);
      else chunks.push(part);
    } catch {
      damaged();
    }
    for (const chunk of chunks) {
      size += chunk.length;
      checksum = crc32(chunk, checksum);
    }
    if (size > entry.uncompressedSize || (isLast && checksum !== entry.crc32)) damaged();
    yield* chunks.splice(0);
  }
}

async function memberOf(bytes: Buffer, zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Member> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(damaged);
  const packed = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
  return {
    path: entry.fileName,
    size: entry.uncompressedSize,
    chunks: { [Symbol.iterator]: () => unpack(packed, entry) },
  };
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

  if (entries.some((entry) => !entry.canDecodeFileData())) {
    throw new Refusal(
      'invalid_input',
      'This zip is packed in an unusual way. Unpack it, and zip it with Deflate.',
    );
  }

  const isFolderOrHidden = /\/$|^__MACOSX\/|(^|\/)\.[^/]*$/;
  const files = entries.filter((entry) => !isFolderOrHidden.test(entry.fileName));
  return Promise.all(files.map((entry) => memberOf(bytes, zip, entry)));
}
