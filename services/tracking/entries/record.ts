import { parseAmount, parseRatio, scale } from '#shared/domain/amount.js';
import type { Contribution } from '#shared/domain/cell.js';
import type { Day } from '#shared/domain/day.js';
import type { Topic } from '../topics/topic.js';

/** An entry or a skipped day. It belongs to a series, so that no merge or change of unit rewrites it. */
export interface EntryRecord {
  id: string;
  seriesId: string;
  day: Day;
  at: number;
  /** Breaks ties of time: the higher was written later. Unique among an account's records of one instant. */
  order: number;
  /** The ledger's revision when this content was written. */
  written: number;
  /** A decimal in the series' unit. */
  amount: string;
  /** The value and unit as they were given. */
  value: number;
  unit?: string;
  total?: true;
  /** For a skip, the id of the change that made it. Its reason is in `note`. */
  skip?: string;
  note?: string;
  /** Which row of an imported file it came from. */
  importKey?: string;
}

export function orderOf(revision: number, index: number): number {
  return revision * 2 ** 24 + index;
}

export type Placed = Pick<EntryRecord, 'day' | 'at' | 'order'>;

export function byTime(a: Placed, b: Placed): number {
  return a.day - b.day || a.at - b.at || a.order - b.order;
}

/** What a record adds to its day, in the topic's base unit. */
export function contributionOf(
  topic: Topic,
  record: Pick<EntryRecord, 'seriesId' | 'amount' | 'at' | 'total' | 'skip'>,
): Contribution {
  const factor = topic.series.find(({ id }) => id === record.seriesId)?.factor ?? '1';
  const amount = scale(parseAmount(record.amount), parseRatio(factor));
  return { amount, at: record.at, total: record.total, skip: record.skip !== undefined };
}
