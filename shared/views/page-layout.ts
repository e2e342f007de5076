// Deals cards onto pages that each fill a fixed screen.
import { type CardSize, SIZE_SPANS } from './card-catalog.js';

interface Sized {
  size: CardSize;
  isHeading: boolean;
}

type Grid = readonly [columns: number, rows: number];

/** The room for cards, in rem, and the grids to try on it, from the biggest cells to the smallest. */
export interface Stage {
  width: number;
  height: number;
  grids: readonly [...Grid[], Grid];
}

export interface Slot<Card> {
  card: Card;
  column: number;
  row: number;
  columns: number;
  rows: number;
}

export interface Section<Card> {
  heading?: Card;
  rows: number;
  slots: Slot<Card>[];
}

export interface Page<Card> {
  columns: number;
  /** The cards' font size in rem. */
  scale: number;
  /** One cell of the grid, in the cards' em. */
  cell: { width: number; height: number };
  sections: Section<Card>[];
}

const LARGEST_SCALE = 3.25;
/** What the smallest card and a heading need, in em, with their gaps. */
const CELL = { width: 18, height: 13.2 };
const HEADING_HEIGHT = 2.6;

function overlaps<Card>(a: Slot<Card>, b: Slot<Card>): boolean {
  const sharesColumns = a.column < b.column + b.columns && b.column < a.column + a.columns;
  return sharesColumns && a.row < b.row + b.rows && b.row < a.row + a.rows;
}

function placeFirstFit<Card extends Sized>(card: Card, taken: Slot<Card>[], grid: Grid): Slot<Card> {
  const columns = Math.min(SIZE_SPANS[card.size].columns, grid[0]);
  const rows = Math.min(SIZE_SPANS[card.size].rows, grid[1]);
  for (let row = 0; ; row += 1) {
    for (let column = 0; column + columns <= grid[0]; column += 1) {
      const slot = { card, column, row, columns, rows };
      if (!taken.some((other) => overlaps(slot, other))) return slot;
    }
  }
}

function pack<Card extends Sized>(cards: Card[], grid: Grid): Section<Card>[] | undefined {
  const sections: Section<Card>[] = [];
  for (const card of cards) {
    const section = card.isHeading ? undefined : sections.at(-1);
    const current: Section<Card> = section ?? { rows: 0, slots: [] };
    if (!section) sections.push(current);
    if (card.isHeading) {
      current.heading = card;
      continue;
    }
    const slot = placeFirstFit(card, current.slots, grid);
    current.slots.push(slot);
    current.rows = Math.max(current.rows, slot.row + slot.rows);
  }
  const rows = sections.reduce((sum, section) => sum + section.rows, 0);
  return rows <= grid[1] ? sections : undefined;
}

/** Grows cards into the empty cells beside them, until none can grow. */
function fillGaps<Card>({ slots, rows }: Section<Card>, columns: number): void {
  const growths = [
    (slot: Slot<Card>) => ({ ...slot, columns: slot.columns + 1 }),
    (slot: Slot<Card>) => ({ ...slot, rows: slot.rows + 1 }),
    (slot: Slot<Card>) => ({ ...slot, column: slot.column - 1, columns: slot.columns + 1 }),
  ];
  for (const grow of growths) {
    const canGrow = (slot: Slot<Card>): boolean => {
      const grown = grow(slot);
      const isInside =
        grown.column >= 0 && grown.column + grown.columns <= columns && grown.row + grown.rows <= rows;
      return isInside && !slots.some((other) => other !== slot && overlaps(grown, other));
    };
    for (let slot = slots.find(canGrow); slot; slot = slots.find(canGrow)) Object.assign(slot, grow(slot));
  }
}

/** Shares the spare columns of a row of one-row cards evenly, instead of giving them all to the last. */
function spreadRows<Card>({ slots, rows }: Section<Card>, columns: number): void {
  for (let row = 0; row < rows; row += 1) {
    const inRow = slots.filter((slot) => slot.row <= row && row < slot.row + slot.rows);
    if (inRow.some((slot) => slot.rows > 1)) continue;
    for (let used = inRow.reduce((sum, slot) => sum + slot.columns, 0); used < columns; used += 1) {
      inRow.reduce((narrowest, slot) => (slot.columns < narrowest.columns ? slot : narrowest)).columns += 1;
    }
    let column = 0;
    for (const slot of inRow.toSorted((a, b) => a.column - b.column)) {
      slot.column = column;
      column += slot.columns;
    }
  }
}

/** How many of the smallest cards each slot has room for along one side. A bigger card wants more than one. */
function leastRoom<Card extends Sized>(slots: Slot<Card>[], side: 'columns' | 'rows'): number {
  const rooms = slots.map((slot) => slot[side] / Math.sqrt(SIZE_SPANS[slot.card.size][side]));
  return Math.max(1, Math.min(...rooms));
}

function fitPage<Card extends Sized>(cards: Card[], stage: Stage): Page<Card> | undefined {
  for (const grid of stage.grids) {
    const sections = pack(cards, grid);
    if (!sections) continue;
    const [columns] = grid;
    for (const section of sections) {
      spreadRows(section, columns);
      fillGaps(section, columns);
    }
    const slots = sections.flatMap((section) => section.slots);
    const rows = sections.reduce((sum, section) => sum + section.rows, 0);
    const headings = sections.filter((section) => section.heading).length * HEADING_HEIGHT;
    const most = Math.min(
      LARGEST_SCALE,
      stage.width / ((columns * CELL.width) / leastRoom(slots, 'columns')),
      stage.height / ((rows * CELL.height) / leastRoom(slots, 'rows') + headings),
    );
    const scale = Math.floor(most * 100) / 100;
    const cell = { width: stage.width / scale / columns, height: (stage.height / scale - headings) / rows };
    return { columns, scale, cell, sections };
  }
  return undefined;
}

function cellsOf(cards: Sized[], [columns]: Grid): number {
  const spans = cards.filter((card) => !card.isHeading).map((card) => SIZE_SPANS[card.size]);
  return spans.reduce((sum, span) => sum + Math.min(span.columns, columns) * span.rows, 0);
}

/** Cuts the cards, in order, into runs that each fit the grid. A heading opens every page that it spans. */
function deal<Card extends Sized>(cards: Card[], grid: Grid, mostCells: number): Card[][] {
  const runs: Card[][] = [];
  let heading: Card | undefined;
  for (const card of cards) {
    if (card.isHeading) {
      heading = card;
      continue;
    }
    const run = runs.at(-1) ?? [];
    const opening = heading ? [heading] : [];
    const longer = [...run, ...opening.filter((each) => !run.includes(each)), card];
    if (run.length > 0 && cellsOf(longer, grid) <= mostCells && pack(longer, grid))
      runs[runs.length - 1] = longer;
    else runs.push([...opening, card]);
  }
  return runs;
}

/** As few pages as hold the cards, as evenly filled as their order allows. */
export function layOutPages<Card extends Sized>(cards: Card[], stage: Stage): Page<Card>[] {
  const densest = stage.grids.reduce((_, grid) => grid);
  let runs = deal(cards, densest, Infinity);
  for (let mostCells = densest[0] * densest[1] - 1; runs.length > 1 && mostCells > 0; mostCells -= 1) {
    const evener = deal(cards, densest, mostCells);
    if (evener.length > runs.length) break;
    runs = evener;
  }
  return runs.flatMap((run) => fitPage(run, stage) ?? []);
}
