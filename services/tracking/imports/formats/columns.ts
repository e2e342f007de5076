import { badField, quote } from '#shared/contracts/refusal.js';
import type { ColumnRole, ImportChoices } from '#shared/contracts/transfer.js';
import { knownUnit } from '#shared/domain/units.js';
import { readDate, readTime } from '../reading/dates.js';
import { readQuantity } from '../reading/numbers.js';
import { type Cell, keyword } from '../reading/rows.js';
import { DATE_HEADER, looksLikeDate, type Table } from '../reading/table.js';

export interface Column {
  position: number;
  header: string;
  /** The header without its unit. */
  name: string;
  unit?: string;
  role: ColumnRole;
  /** Its first cells that are not empty. */
  sample: Cell[];
}

const HEADERS: [ColumnRole, RegExp][] = [
  ['time', /^(time|timeofday|uhrzeit|zeit|heure|hora)$/],
  ['topic', /^(topic|topicname|habit|habitname|metric|tracker|thema|sujet|tema)$/],
  ['value', /^(value|amount|quantity|qty|count|wert|menge|valeur|valor)$/],
  ['unit', /^(units?|einheit|unité|unidad)$/],
  ['note', /^(notes?|comments?|memo|remarks?|description|notiz|kommentar|nota)$/],
];

// These name the topic only in a table that has a single column of numbers.
const LOOSE_TOPIC_HEADER = /^(name|activity|item|type|category|what|exercise|measure|measurement)$/;
const BOOKKEEPING_HEADER = /^(id|row|index|week|weekday|month|year|)$/;

function describeColumn({ sample }: Table, header: string, position: number): Column {
  const [, name = header, unit] = /^(.+?) ?[([（] ?([^()[\]]{1,40}?) ?[)\]）]$/.exec(header) ?? [];
  const cells = sample.map((row) => row.cells[position] ?? '').filter((cell) => cell !== '');
  return { position, header, name, unit, role: 'ignore', sample: cells };
}

/** In "Pills (morning)" beside "Pills (evening)", the brackets hold no unit. */
function keepApart(columns: Column[]): Column[] {
  return columns.map((column) => {
    const hasTwin = columns.some((other) => other.header !== column.header && other.name === column.name);
    return hasTwin
      ? { ...column, name: column.header, unit: column.unit && knownUnit(column.unit)?.name }
      : column;
  });
}

function findDateColumn(columns: Column[]): Column | undefined {
  const named = columns.filter((column) => DATE_HEADER.test(keyword(column.name)));
  const holdsDates = (column: Column): boolean => column.sample.some(looksLikeDate);
  return named.find(holdsDates) ?? columns.find(holdsDates) ?? named[0];
}

function canHoldAmounts({ name, unit, sample }: Column): boolean {
  if (BOOKKEEPING_HEADER.test(keyword(name)) || DATE_HEADER.test(keyword(name))) return false;
  return sample.length === 0 || sample.some((cell) => readQuantity(cell, 'point', unit));
}

/** As "Time (min)" is, and a "Time" that holds 30 or 45 min. */
function isLengthOfTime(column: Column): boolean {
  if (/^(h|hours?|min|minutes|s|sec|seconds)$/i.test(column.unit ?? '')) return true;
  return holdsNumbers(column) && !column.sample.some((cell) => readTime(cell) ?? readDate(cell)?.time);
}

function recognise(columns: Column[]): void {
  const unassigned = (): Column[] => columns.filter((column) => column.role === 'ignore');
  const withRole = (role: ColumnRole): Column | undefined => columns.find((column) => column.role === role);
  const assign = (role: ColumnRole, column: Column | undefined): void => {
    if (column && !withRole(role)) column.role = role;
  };
  const named = (pattern: RegExp): Column | undefined =>
    unassigned().find((column) => pattern.test(keyword(column.name)));

  assign('date', findDateColumn(columns));
  for (const [role, pattern] of HEADERS) assign(role, named(pattern));
  const time = withRole('time');
  if (time && isLengthOfTime(time)) time.role = 'ignore';

  const value = withRole('value');
  const numeric = unassigned().filter(holdsNumbers);
  if (value || numeric.length === 1) assign('topic', named(LOOSE_TOPIC_HEADER));
  if (withRole('topic')) {
    if (numeric.length === 1) assign('value', numeric[0]);
    return;
  }
  if (value && numeric.length === 0) return;
  if (value) value.role = 'ignore';
  for (const column of unassigned().filter(canHoldAmounts)) column.role = 'amounts';
}

/** Says what each column holds: as the person chose, or else as its header and first cells suggest. */
export function mapColumns(table: Table, chosen: ImportChoices['columns'] = []): Column[] {
  const columns = keepApart(table.header.map((header, position) => describeColumn(table, header, position)));
  recognise(columns);

  const decided = new Set<Column>();
  for (const [index, { header, role }] of chosen.entries()) {
    const column = columns.find((other) => other.header === header && !decided.has(other));
    if (!column) {
      throw badField(
        `columns.${index}.header`,
        `The file's columns are ${table.header.map(quote).join(', ')}.`,
      );
    }
    const rival =
      role === 'amounts' || role === 'ignore' ? undefined : columns.find((other) => other.role === role);
    if (rival && decided.has(rival))
      throw badField(`columns.${index}.role`, `Only one column can hold the ${role}.`);
    if (rival) rival.role = 'ignore';
    column.role = role;
    decided.add(column);
  }
  return columns;
}

export function holdsNumbers(column: Column): boolean {
  return column.sample.length > 0 && canHoldAmounts(column);
}
