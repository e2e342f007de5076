import { collection } from '#shared/platform/collection.js';
import type { Subscription } from './subscription.js';

/** One for each account that has ever begun Checkout. It is also the directory of Stripe customers. */
export interface BillingRecord {
  /** The account's id. */
  _id: string;
  /** Finds a customer whose creation Stripe never confirmed. */
  email: string;
  customerId?: string;
  subscription?: Subscription;
  hadTrial?: boolean;
  /** Removed, with an announcement, once it has passed. */
  plusUntil?: number;
  /** When Stripe is next to be asked. */
  syncAt?: number;
  /** Counts requests for a sync, so that one which comes during a sync is not taken for done. */
  requests: number;
  /** Syncs that have failed in a row. */
  failures: number;
  lease?: { holder: string; until: number };
}

export interface EventRecord {
  /** Stripe's id of the event. */
  _id: string;
  accountId: string;
  type: string;
  receivedAt: Date;
  expiresAt: Date;
}

export const billing = collection<BillingRecord>('billing');
export const billingEvents = collection<EventRecord>('billing_events');
