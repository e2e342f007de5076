// What a subscription grants. It depends only on what Stripe holds now, never on which events came.
import { DAY_MS } from '#shared/domain/day.js';
import type { Money } from './money.js';
import { PLANS } from './plans.js';

/** What Daymark keeps of a Stripe subscription. Times are in milliseconds. */
export interface Subscription {
  id: string;
  /** Stripe's own word. Its list is open. */
  status: string;
  createdAt: number;
  periodEnd: number;
  /** When it is set to end, or did. */
  endsAt?: number;
  /** While past due: when the first of the unpaid invoices fell due. */
  unpaidSince?: number;
  price?: Money & { interval: string };
}

const GRACE_MS = PLANS.plus.graceDays * DAY_MS;
const ENDED = ['canceled', 'incomplete_expired'];
const KNOWN = [...ENDED, 'trialing', 'active', 'past_due', 'unpaid', 'paused', 'incomplete'];

export function isKnownStatus({ status }: Subscription): boolean {
  return KNOWN.includes(status);
}

/** Whether it could still charge, in which case no second one may begin. */
export function isLive(subscription: Subscription | undefined): boolean {
  return subscription !== undefined && !ENDED.includes(subscription.status);
}

/** The instant at which Plus runs out if Stripe says nothing more, or 0 if it grants none. */
export function plusUntil({ status, periodEnd, endsAt = Infinity, unpaidSince = 0 }: Subscription): number {
  if (status === 'active' || status === 'trialing') return Math.min(endsAt, periodEnd + GRACE_MS);
  return status === 'past_due' ? Math.min(endsAt, unpaidSince + GRACE_MS) : 0;
}

/** The one that grants most; else a live one; else the newest. */
export function leadingOf(subscriptions: Subscription[]): Subscription | undefined {
  return subscriptions.toSorted(
    (a, b) =>
      plusUntil(b) - plusUntil(a) || Number(isLive(b)) - Number(isLive(a)) || b.createdAt - a.createdAt,
  )[0];
}
