import { quote } from '#shared/contracts/refusal.js';
import type { ColumnRole, ImportChoices, LeftOutRow, Question } from '#shared/contracts/transfer.js';
import { mayBeDate } from '../reading/dates.js';
import { readQuantity } from '../reading/numbers.js';
import type { Cell, Row } from '../reading/rows.js';
import type { Table } from '../reading/table.js';
import { type Column, holdsNumbers, mapColumns } from './columns.js';
import { flawOf, NOTE_WITHOUT_ENTRY, type Source, type SourceRow } from './source.js';

type Roles = Partial<Record<ColumnRole, Column>>;

const cellOf = (row: Row, column: Column | undefined): Cell => row.cells[column?.position ?? -1] ?? '';

/** A row straight under the header that has no date and no numbers gives the columns' units. */
function takeUnitsRow({ sample: [row] }: Table, columns: Column[], roles: Roles): Row | undefined {
  if (!row || mayBeDate(cellOf(row, roles.date)) || cellOf(row, roles.topic) !== '') return undefined;
  if (row.cells.some((cell) => readQuantity(cell))) return undefined;
  for (const column of columns) {
    column.unit ??= String(cellOf(row, column)).replace(/^[([]|[)\]]$|^-$/g, '') || undefined;
  }
  return row;
}

function findGap(columns: Column[], roles: Roles, choices: ImportChoices): Question | undefined {
  const about = (message: string): Question => ({ field: 'columns', message, required: true });
  if (!roles.date) return about('Which column holds the date?');
  if (roles.value && !roles.topic && !choices.topicName) {
    const message = 'No column names the topic. What do these values measure?';
    return { field: 'topicName', message, required: true };
  }
  if (roles.value || roles.amounts) return undefined;
  const mayBeTicks =
    roles.topic &&
    (choices.columns || !columns.some((column) => column.role === 'ignore' && holdsNumbers(column)));
  return mayBeTicks ? undefined : about('Which column holds the values?');
}

/** A long table has a row for each entry; a wide one has a column for each topic. */
export function readAnyTable(table: Table, choices: ImportChoices): Source {
  const columns = mapColumns(table, choices.columns);
  const roles: Roles = Object.fromEntries(columns.map((column) => [column.role, column]));
  const amountColumns = columns.filter((column) => column.role === 'amounts');
  const isLong = Boolean(roles.value ?? (roles.topic && !roles.amounts));
  const unitsRow = takeUnitsRow(table, columns, roles);
  const gap = findGap(columns, roles, choices);

  function* entriesOf(row: Row): Generator<SourceRow | LeftOutRow> {
    const { line } = row;
    const date = cellOf(row, roles.date);
    const time = cellOf(row, roles.time);
    const unit = String(cellOf(row, roles.unit)) || undefined;
    const note = String(cellOf(row, roles.note));

    if (isLong) {
      const topic = roles.topic ? String(cellOf(row, roles.topic)) : (choices.topicName ?? '');
      yield {
        line,
        topic,
        date,
        time,
        value: cellOf(row, roles.value),
        unit: unit ?? roles.value?.unit,
        note,
      };
    }
    for (const column of amountColumns) {
      const value = cellOf(row, column);
      if (value === '') continue;
      const shared = amountColumns.length === 1 && !isLong ? unit : undefined;
      yield { line, topic: column.name, date, time, value, unit: column.unit ?? shared, note };
    }
    const isEmpty = !isLong && amountColumns.every((column) => cellOf(row, column) === '');
    if (note && isEmpty) yield { line, reason: NOTE_WITHOUT_ENTRY };
  }

  const ignored = columns.filter((column) => column.role === 'ignore' && column.sample.length > 0);
  return {
    format: isLong ? 'long_table' : 'wide_table',
    topics: [],
    notesChange: !isLong,
    questions: gap ? [gap] : [],
    notices: ignored.map(
      ({ header, position }) => `Column ${header ? quote(header) : position + 1} is not imported.`,
    ),
    layout: {
      columns: columns.map(({ header, role, sample }) => ({
        header,
        role,
        example: String(sample[0] ?? '').slice(0, 60),
      })),
    },
    *rows() {
      if (gap) return;
      for (const row of table.rows) {
        const flaw = flawOf(row);
        if (flaw) yield flaw;
        else if (row.line !== unitsRow?.line) yield* entriesOf(row);
      }
    },
  };
}
