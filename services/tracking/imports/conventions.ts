// Decides from a whole file how its dates and numbers are written, or says what must be asked.
import { quote } from '#shared/contracts/refusal.js';
import { DATE_ORDERS, type DateOrder, type DecimalMark, type Question } from '#shared/contracts/transfer.js';
import type { Day } from '#shared/domain/day.js';
import { formatDay } from '#shared/domain/format.js';
import { readDate } from './reading/dates.js';
import { readWithMark } from './reading/numbers.js';
import type { Cell } from './reading/rows.js';

interface Example {
  line: number;
  cell: Cell;
}

export interface Verdict<Answer> {
  answer?: Answer;
  question?: Question;
}

const ORDER_NAMES = { day_first: 'Day first', month_first: 'Month first', year_first: 'Year first' };
const DATES_REMEMBERED = 50_000;

export class DateEvidence {
  readonly #today: Day;
  readonly #seen = new Set<Cell>();
  /** The first date that can be read in just these orders, for each set of orders. */
  readonly #examples = new Map<string, Example & { orders: DateOrder[] }>();
  #differing?: Example;
  isAllMidnight = true;

  constructor(today: Day) {
    this.#today = today;
  }

  #dayIn(cell: Cell, order: DateOrder): Day | undefined {
    const day = readDate(cell, order)?.day;
    // Otherwise nearly any date with a two-digit year could begin with it.
    const isFarFetched = order === 'year_first' && day !== undefined && day > this.#today + 1;
    return isFarFetched ? undefined : day;
  }

  see(line: number, cell: Cell): void {
    if (this.#seen.has(cell)) return;
    if (this.#seen.size === DATES_REMEMBERED) this.#seen.clear();
    this.#seen.add(cell);
    const certain = readDate(cell);
    const stamp = certain ?? DATE_ORDERS.map((order) => readDate(cell, order)).find(Boolean);
    if (stamp?.time && !stamp.time.startsWith('00:00:00')) this.isAllMidnight = false;
    if (certain) return;

    const days = DATE_ORDERS.map((order) => this.#dayIn(cell, order));
    const orders = DATE_ORDERS.filter((_, index) => days[index] !== undefined);
    if (orders.length === 0) return;
    if (!this.#examples.has(orders.join())) this.#examples.set(orders.join(), { line, cell, orders });
    if (new Set(days.filter((day) => day !== undefined)).size > 1) this.#differing ??= { line, cell };
  }

  decide(usual?: DateOrder): Verdict<DateOrder> {
    const examples = [...this.#examples.values()];
    const fitting = DATE_ORDERS.filter((order) => examples.every(({ orders }) => orders.includes(order)));
    if (fitting.length === 1 || (fitting.length > 1 && !this.#differing)) return { answer: fitting[0] };

    if (usual && fitting.includes(usual)) return { answer: usual };

    const isMixed = fitting.length === 0;
    const candidates = isMixed
      ? DATE_ORDERS.filter((order) => examples.some(({ orders }) => orders.includes(order)))
      : fitting;
    const options = candidates.map((order) => {
      const day = this.#differing && !isMixed ? this.#dayIn(this.#differing.cell, order) : undefined;
      return { value: order, label: ORDER_NAMES[order] + (day === undefined ? '' : `: ${formatDay(day)}`) };
    });
    const message = isMixed
      ? `The dates are not all in one order: ${examples.map(cite).join(', ')}. Which is right? Dates that do not fit are left out.`
      : `Which day is ${cite(this.#differing)}? No date in the file tells day and month apart.`;
    return { question: { field: 'dateOrder', message, options, required: true } };
  }
}

function cite(example: Example | undefined): string {
  return example ? `${quote(String(example.cell))} on line ${example.line}` : '';
}

export class NumberEvidence {
  readonly #marks = new Set<DecimalMark>();
  #doubtful?: Example & Record<DecimalMark, number>;

  see(line: number, cell: Cell): void {
    if (typeof cell === 'number' || !/[.,]/.test(cell)) return;
    // The commonest spelling, which can only confirm what is known.
    if (this.#marks.has('point') && /^\d+\.\d\d?$/.test(cell)) return;
    const point = readWithMark(cell, 'point')?.value;
    const comma = readWithMark(cell, 'comma')?.value;
    if (point === comma) return;
    if (point !== undefined && comma !== undefined) this.#doubtful ??= { line, cell, point, comma };
    else this.#marks.add(point === undefined ? 'comma' : 'point');
  }

  decide(): Verdict<DecimalMark> {
    const doubtful = this.#doubtful;
    if (!doubtful || this.#marks.size === 1) return { answer: [...this.#marks][0] };
    const options = [
      { value: 'point', label: `${doubtful.point}: decimals follow a point` },
      { value: 'comma', label: `${doubtful.comma}: decimals follow a comma` },
    ];
    const message = `Which number is ${cite(doubtful)}? The file does not show whether that mark sets off decimals or thousands.`;
    return { question: { field: 'decimalMark', message, options, required: true } };
  }
}
