import type { Preview } from '#shared/contracts/transfer.js';
import type { Day } from '#shared/domain/day.js';
import type { ExportedAccount } from '../exports/format.js';
import type { Target } from './targets.js';

export interface PlannedTopic extends Target {
  /** How many entries and skips it gets. */
  records: number;
  firstDay?: Day;
  /** False where there is no reason to make or change the topic. */
  isWanted: boolean;
}

/** What an import changes in the ledger. Records name their topic by its place in `topics`. */
export interface Plan {
  topics: PlannedTopic[];
  account?: ExportedAccount;
}

export interface Survey {
  preview: Preview;
  plan: Plan;
}
