import { collection } from '#shared/platform/collection.js';

/** Says only where to ask: the account's ledger knows whether the key still holds. */
export interface KeyRecord {
  _id: string;
  accountId: string;
  createdAt: number;
  usedAt?: number;
}

export interface Pairing {
  /** The keyed hash of the code. */
  _id: string;
  /** The key that the TV will have. */
  key: string;
  expiresAt: Date;
  /** The first account to give the code, and its tries at storing the TV. */
  accountId?: string;
  changeIds?: string[];
}

export const keys = collection<KeyRecord>('screen_keys');
export const pairings = collection<Pairing>('pairings');
