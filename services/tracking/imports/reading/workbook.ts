import { zipSync } from 'fflate';
import readXlsxFile, { type CellValue } from 'read-excel-file/node';
import { Refusal } from '#shared/contracts/refusal.js';
import type { Member } from './archive.js';
import { SPREADSHEET_EPOCH } from './dates.js';
import { type Cell, cleanText, isBlank, type Row } from './rows.js';

export interface Sheet {
  name: string;
  rows: Row[];
}

export function isWorkbook(members: Member[]): boolean {
  return members.some((member) => member.path === 'xl/workbook.xml');
}

/** A workbook's dates have no zone. Those of its first days are times or lengths of time. */
function formatMoment(moment: Date): string {
  const rounded = new Date(Math.round(moment.getTime() / 1000) * 1000);
  const iso = rounded.toISOString().slice(0, 19);
  if (rounded.getUTCFullYear() === 1904) return iso.slice(11);
  if (rounded.getUTCFullYear() > 1900) return iso.replace('T00:00:00', '');
  return `${Math.floor((rounded.getTime() - SPREADSHEET_EPOCH) / 3_600_000)}${iso.slice(13)}`;
}

function toCell(value: CellValue | null): Cell {
  if (value instanceof Date) return formatMoment(value);
  // Spreadsheets show 15 digits; what they store beyond that is binary noise.
  if (typeof value === 'number') return Number(value.toPrecision(15));
  return cleanText(String(value ?? ''));
}

export async function readWorkbook(members: Member[]): Promise<Sheet[]> {
  // The library unzips without limits, so it gets only parts whose size has been checked.
  const parts: Record<string, Buffer> = {};
  for (const member of members) {
    if (/\.(xml|rels)$/.test(member.path)) parts[member.path] = await member.unpack();
  }
  const { buffer } = zipSync(parts, { level: 0 });
  const sheets = await readXlsxFile(Buffer.from(buffer)).catch(() => {
    throw new Refusal('invalid_input', 'This workbook cannot be read. Save it again, or save it as CSV.');
  });

  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data
      .map((cells, index) => ({ line: index + 1, cells: cells.map(toCell) }))
      .filter((row) => !isBlank(row.cells)),
  }));
}
