import { Refusal } from '#shared/contracts/refusal.js';
import type { ImportChoices, LeftOutRow } from '#shared/contracts/transfer.js';
import { amountText, parseAmount, scale, toAmount } from '#shared/domain/amount.js';
import type { Calendar } from '#shared/domain/calendar.js';
import type { EntryRecord } from '../entries/record.js';
import { isLeftOut, type Source } from './formats/source.js';
import { interpreter, type Understood } from './interpret.js';
import { keyMatcher, keyOf } from './keys.js';
import type { Survey } from './plan.js';
import { type Profile, profileSource, quantityOf, topicKey, unitName } from './profile.js';
import { recognise } from './recognise.js';
import { type Outcome, survey } from './survey.js';
import { chooseTargets, type KnownTopic, type Target, type Targets } from './targets.js';

export interface FileToRead {
  bytes: Uint8Array<ArrayBuffer>;
  choices: ImportChoices;
  calendar: Calendar;
  topics: KnownTopic[];
}

export interface NewRecord extends Pick<
  EntryRecord,
  'day' | 'at' | 'amount' | 'value' | 'unit' | 'note' | 'importKey'
> {
  /** Its place among the file's rows, which is the same on every reading. */
  position: number;
  /** Its topic's place in the plan. */
  topic: number;
  type?: 'entry' | 'total' | 'skip';
}

export interface Batch {
  records: NewRecord[];
  leftOut: LeftOutRow[];
  /** How many of the file's rows this and the earlier batches cover. */
  through: number;
}

interface Opened extends Omit<FileToRead, 'bytes'> {
  source: Source;
  profile: Profile;
  targets: Targets;
}

const ROWS_A_BATCH = 2000;
/** It is stored in one document. */
const LARGEST_SURVEY = 8 * 1024 * 1024;

/** From the row as the file has it, so that no setting of the account and no mapping changes it. */
function keyOfRow({ source, profile }: Opened, { row, stamp }: Understood): string {
  if (row.key) return row.key;
  const { value = 1, unit = row.unit ?? '' } = quantityOf(row, profile.decimalMark) ?? {};
  const note = source.notesChange ? '' : row.note;
  return keyOf(
    [
      topicKey(row.topic),
      stamp.day,
      stamp.time,
      row.label ?? value,
      unitName(unit),
      row.type === 'skip',
      note,
    ].join('\0'),
  );
}

/** Reads one file for one account. It keeps the file's bytes, and of its rows no more than a batch. */
export class FileReader {
  #opened?: Opened;
  #knownKeys: BigUint64Array = new BigUint64Array();
  #batches?: Generator<Batch, undefined>;

  async open({ bytes, ...account }: FileToRead): Promise<void> {
    this.#opened = this.#batches = undefined;
    this.#knownKeys = new BigUint64Array();
    const source = await recognise(
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
      account.choices,
    );
    const profile = profileSource(source, account.choices, account.calendar.today);
    const targets = chooseTargets(profile.topics, account.choices.topics ?? [], account.topics);
    this.#opened = { ...account, source, profile, targets };
  }

  /** The keys of the records that the account has already. */
  knowKeys(keys: BigUint64Array): void {
    this.#knownKeys = keys.toSorted();
  }

  survey(): Survey {
    const { source, profile, targets, topics } = this.#file();
    const questions = [...(source.questions ?? []), ...profile.questions];
    const result = survey({ source, targets, questions, existingTopics: topics.length }, this.#outcomes());
    if (Buffer.byteLength(JSON.stringify(result)) <= LARGEST_SURVEY) return result;
    throw new Refusal(
      'too_large',
      'The names and settings in this file are too long to preview. Import it in parts.',
    );
  }

  nextBatch(): Batch | undefined {
    return (this.#batches ??= this.#inBatches()).next().value;
  }

  #file(): Opened {
    if (!this.#opened) throw new Error('No file is open.');
    return this.#opened;
  }

  *#outcomes(): Generator<Outcome> {
    const file = this.#file();
    // Until it is settled how dates and numbers are written, any count would be a guess.
    if (file.profile.questions.length > 0) return;
    const interpret = interpreter(file.profile, file.targets, file.calendar);
    const match = this.#knownKeys.length > 0 ? keyMatcher(this.#knownKeys) : undefined;
    for (const row of file.source.rows()) {
      const entry = isLeftOut(row) ? row : interpret(row);
      if (entry) yield isLeftOut(entry) ? entry : { entry, isKnown: match?.(keyOfRow(file, entry)) ?? false };
    }
  }

  *#inBatches(): Generator<Batch, undefined> {
    const file = this.#file();
    const places = new Map<Target, number>(
      [...file.targets.bySource.values()].map((target, place) => [target, place]),
    );
    const recordOf = (entry: Understood, position: number): NewRecord => {
      const { row, moment } = entry;
      const amount = amountText(
        scale(row.exact ? parseAmount(row.exact) : toAmount(entry.value), entry.ratio),
      );
      const { value, unit } = row.given ?? entry;
      const topic = places.get(entry.target) ?? -1;
      return {
        position,
        topic,
        day: moment.day,
        at: moment.at,
        amount,
        value,
        unit,
        type: row.type,
        note: row.note || undefined,
        importKey: keyOfRow(file, entry),
      };
    };

    let batch: Batch = { records: [], leftOut: [], through: 0 };
    for (const outcome of this.#outcomes()) {
      if (isLeftOut(outcome)) batch.leftOut.push(outcome);
      else if (!outcome.isKnown) batch.records.push(recordOf(outcome.entry, batch.through));
      if (++batch.through % ROWS_A_BATCH > 0) continue;
      yield batch;
      batch = { records: [], leftOut: [], through: batch.through };
    }
    yield batch;
  }
}
