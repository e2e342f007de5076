import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A file's text in pieces. It can be walked any number of times, and is never held as one string. */
export type Text = Iterable<string>;

const PIECE_BYTES = 64 * 1024;

// Unicode, and the code pages in which Windows saves.
// iconv-lite stays at 0.7, because 1.1 reads all utf-16 as little-endian, whatever the file's mark says.
const includeEncodings = [
  ...['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp932', 'cp949', 'gb18030'],
  ...['cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257'],
];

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
