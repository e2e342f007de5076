import { IMPORT_LIMITS } from '#shared/contracts/transfer.js';
import { mayBeDate } from '../reading/dates.js';
import { readQuantity } from '../reading/numbers.js';
import { byHeader, type Table } from '../reading/table.js';
import type { TopicDraft } from '../topic-draft.js';
import { flawOf, NOTE_WITHOUT_ENTRY, type Source } from './source.js';

export function readHabitBull(table: Table): Source | undefined {
  const cell = byHeader(table.header, ['habitname', 'calendardate', 'value']);
  if (!cell) return undefined;

  // A habit is a check unless one of its rows holds more than 1.
  const habits = new Map<string, TopicDraft>();
  for (const row of table.rows) {
    const name = String(cell(row, 'habitname'));
    if (!name || flawOf(row) || !mayBeDate(cell(row, 'calendardate'))) continue;
    const habit = habits.get(name) ?? {
      name,
      kind: 'check',
      group: String(cell(row, 'habitcategory')) || undefined,
    };
    const value = readQuantity(cell(row, 'value'))?.value ?? 0;
    if (value > 0 && value !== 1) habit.kind = 'amount';
    if (habits.set(name, habit).size > IMPORT_LIMITS.topicsInFile) break;
  }

  return {
    format: 'habitbull',
    topics: [...habits.values()],
    notesChange: true,
    usualDateOrder: 'month_first',
    *rows() {
      for (const row of table.rows) {
        const { line } = row;
        const flaw = flawOf(row);
        const value = cell(row, 'value');
        const amount = readQuantity(value)?.value;
        const note = String(cell(row, 'commenttext'));
        if (flaw) yield flaw;
        else if (amount !== undefined && amount < 0)
          yield { line, reason: `HabitBull wrote ${amount}, which is no real value.` };
        else if (amount === 0)
          yield { line, reason: note ? NOTE_WITHOUT_ENTRY : 'It is marked as not done.' };
        else
          yield { line, topic: String(cell(row, 'habitname')), date: cell(row, 'calendardate'), value, note };
      }
    },
  };
}
