import type { Amount } from './amount.js';
import { isSummed, type Kind } from './topic.js';

/** The summary of one topic's day. */
export interface Cell {
  entries: number;
  /** A reading's latest value; else the sum, counted from the latest total. */
  amount: Amount;
  /** The instant of that latest reading or total. */
  at?: number;
  skipped?: boolean;
}

export interface Contribution {
  amount: Amount;
  at: number;
  total?: boolean;
  skip?: boolean;
}

export const EMPTY_CELL: Cell = { entries: 0, amount: 0n };

/**
 * Adds what was written last. Totals must come in order of time; anything else may come in any order.
 */
export function addToCell(kind: Kind, cell: Cell, added: Contribution): Cell {
  if (added.skip) return { ...cell, skipped: true };
  const counted = { ...cell, entries: cell.entries + 1 };
  if (cell.at !== undefined && added.at < cell.at) return counted;
  if (kind === 'reading' || (added.total && isSummed(kind))) {
    return { ...counted, amount: added.amount, at: added.at };
  }
  return { ...counted, amount: cell.amount + added.amount };
}

/** The day's value, or nothing if nothing was logged. */
export function cellAmount(kind: Kind, cell: Cell): Amount | undefined {
  if (cell.entries === 0) return undefined;
  return kind === 'rating' ? cell.amount / BigInt(cell.entries) : cell.amount;
}
