// The first pass over a file: what has to be known of all its rows before any one can be understood.
import { Refusal } from '#shared/contracts/refusal.js';
import {
  type DateOrder,
  type DecimalMark,
  IMPORT_LIMITS,
  type ImportChoices,
  type Question,
} from '#shared/contracts/transfer.js';
import type { Day } from '#shared/domain/day.js';
import { formatNumber } from '#shared/domain/format.js';
import { nameKey } from '#shared/domain/topic.js';
import { normalizeUnit } from '#shared/domain/units.js';
import { DateEvidence, NumberEvidence } from './conventions.js';
import { isLeftOut, type Source, type SourceRow } from './formats/source.js';
import { mayBeDate } from './reading/dates.js';
import { type Quantity, readQuantity } from './reading/numbers.js';
import { remembering } from './remembering.js';
import type { TopicDraft } from './topic-draft.js';

export interface TopicProfile {
  name: string;
  draft?: TopicDraft;
  /** How many values name each unit, and how many name none. */
  units: Map<string, number>;
  bare: number;
  /** Whether a unit came from beside a number, where it may be a slip, and not from a column or header. */
  hasTypedUnits: boolean;
  /** Whether any of its rows has something in the place of the value. */
  hasValues: boolean;
  numbers: number;
  min: number;
  max: number;
  hasFractions: boolean;
}

export interface Profile {
  /** By `nameKey`. */
  topics: Map<string, TopicProfile>;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** Whether the dates say midnight and nothing else, which is how many programs write a bare date. */
  isAllMidnight?: boolean;
  questions: Question[];
}

const MOST_UNITS = 20;

export const topicKey = remembering(nameKey);
export const unitName = remembering(normalizeUnit);

export function quantityOf({ value, unit }: SourceRow, mark?: DecimalMark): Quantity | undefined {
  return readQuantity(value, mark, unit);
}

function newProfile(name: string, draft?: TopicDraft): TopicProfile {
  const values = { hasValues: false, numbers: 0, min: Infinity, max: -Infinity, hasFractions: false };
  return { name, draft, units: new Map(), bare: 0, hasTypedUnits: false, ...values };
}

function addValue(topic: TopicProfile, row: SourceRow, mark?: DecimalMark): void {
  topic.hasValues ||= row.value !== '';
  const quantity = quantityOf(row, mark);
  if (!quantity || quantity.isTick || row.type === 'skip') return;
  topic.numbers += 1;
  topic.min = Math.min(topic.min, quantity.value);
  topic.max = Math.max(topic.max, quantity.value);
  topic.hasFractions ||= !Number.isInteger(quantity.value);
  topic.hasTypedUnits ||= quantity.unit !== undefined;

  const unit = unitName(quantity.unit ?? row.unit ?? '');
  const count = topic.units.get(unit) ?? 0;
  if (!unit) topic.bare += 1;
  else if (count > 0 || topic.units.size < MOST_UNITS) topic.units.set(unit, count + 1);
}

function tooManyRows(): Refusal {
  const message = `A file may hold up to ${formatNumber(IMPORT_LIMITS.entries)} entries. Import it in smaller parts.`;
  return new Refusal('too_large', message);
}

export function profileSource(source: Source, choices: ImportChoices, today: Day): Profile {
  const topics = new Map(source.topics.map((draft) => [topicKey(draft.name), newProfile(draft.name, draft)]));
  const dates = new DateEvidence(today);
  const numbers = new NumberEvidence();
  let count = 0;

  for (const row of source.rows()) {
    if (++count > IMPORT_LIMITS.entries) throw tooManyRows();
    // A row of totals has no date, and says nothing of what a topic's values are like.
    if (isLeftOut(row) || !row.topic || !mayBeDate(row.date)) continue;
    dates.see(row.line, row.date);
    numbers.see(row.line, row.value);
    const topic = topics.get(topicKey(row.topic)) ?? newProfile(row.topic);
    addValue(topic, row, choices.decimalMark);
    if (topics.set(topicKey(row.topic), topic).size > IMPORT_LIMITS.topicsInFile) break;
  }

  if (topics.size > IMPORT_LIMITS.topicsInFile) {
    const message = `The file names more than ${IMPORT_LIMITS.topicsInFile} topics. Check which column holds the topic, or import it in parts.`;
    return { topics: new Map(), questions: [{ field: 'columns', message, required: true }] };
  }
  const order = choices.dateOrder ? { answer: choices.dateOrder } : dates.decide(source.usualDateOrder);
  const mark = choices.decimalMark ? { answer: choices.decimalMark } : numbers.decide();
  const questions = [order.question, mark.question].filter((question) => question !== undefined);
  return {
    topics,
    dateOrder: order.answer,
    decimalMark: mark.answer,
    isAllMidnight: dates.isAllMidnight,
    questions,
  };
}
