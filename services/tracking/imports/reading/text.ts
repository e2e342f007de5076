import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A file's text in pieces. It can be walked any number of times, and is never held as one string. */
export type Text = Iterable<string>;

const PIECE_BYTES = 64 * 1024;

// iconv-lite stays at 0.7, because 1.1 reads all utf-16 as little-endian, whatever the file's mark says.
const UNICODE = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be'];
const WINDOWS = [932, 949, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257].map((page) => `cp${page}`);
const includeEncodings = [...UNICODE, ...WINDOWS, 'gb18030'];

export function decodeText(bytes: Buffer): Text {
  const { encoding } = chardet.detect(bytes, { maxBytes: Number.MAX_SAFE_INTEGER, includeEncodings });
  return {
    *[Symbol.iterator]() {
      const decoder = iconv.getDecoder(encoding ?? 'utf-8');
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        yield decoder.write(bytes.subarray(start, start + PIECE_BYTES));
      }
      yield decoder.end() ?? '';
    },
  };
}

export function beginningOf(text: Text): string {
  const [first = ''] = text;
  return first;
}
