import Papa from 'papaparse';
import { Refusal } from '#shared/contracts/refusal.js';
import { IMPORT_LIMITS } from '#shared/contracts/transfer.js';
import { cleanText, isBlank, MOST_COLUMNS, type Row, type Rows } from './rows.js';
import type { Text } from './text.js';

export const SEPARATORS = [',', ';', '\t', '|'] as const;
export type Separator = (typeof SEPARATORS)[number];

const LONGEST_ROW = 256 * 1024;
const MOST_LINES = 2 * IMPORT_LIMITS.entries;

function unclosedQuote(line: number): Refusal {
  const message = `Line ${line} opens a quotation mark that is not closed properly, so the rows after it cannot be told apart. Close or remove it.`;
  return new Refusal('invalid_input', message);
}

function tooLong(line: number): Refusal {
  return new Refusal('invalid_input', `Line ${line} is too long to be a table's row. Save the file as CSV.`);
}

function countLineBreaks(cells: string[]): number {
  return cells.reduce((sum, cell) => sum + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 0);
}

function* parse(text: Text, delimiter: Separator): Generator<Row> {
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  // Papa takes a field for quoted only when the mark comes straight after the separator.
  const spacedQuote = new RegExp(`([${delimiter}]) +"(?=[^"])`, 'g');
  let pending = '';
  let line = 1;

  function* takeRows(isLast: boolean): Generator<Row> {
    // A return at the very end may be the first half of a Windows line end.
    pending = pending.replace(isLast ? /\r\n?/g : /\r\n|\r(?!$)/g, '\n').replace(spacedQuote, '$1"');
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(pending, 0, !isLast);
    const misquoted = new Set(errors.map((error) => error.row));
    for (const [index, raw] of data.entries()) {
      if (raw.length > MOST_COLUMNS) throw tooLong(line);
      const breaks = countLineBreaks(raw);
      if (misquoted.has(index) && breaks > 0) throw unclosedQuote(line);
      const cells = raw.map(cleanText);
      if (!isBlank(cells)) yield { line, cells, isMisquoted: misquoted.has(index) };
      line += 1 + breaks;
    }
    pending = pending.slice(meta.cursor);
  }

  for (const piece of text) {
    pending += piece;
    yield* takeRows(false);
    if (line > MOST_LINES)
      throw new Refusal('too_large', 'This file has too many lines. Import it in smaller parts.');
    if (pending.length > LONGEST_ROW) throw pending.includes('\n') ? unclosedQuote(line) : tooLong(line);
  }
  yield* takeRows(true);
}

export function csvRows(text: Text, separator: Separator): Rows {
  return { [Symbol.iterator]: () => parse(text, separator) };
}
