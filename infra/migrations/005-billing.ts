import type { mongo } from 'mongoose';

/** Stripe customers with what their subscriptions grant, and the events that Stripe has sent. */
export async function up(db: mongo.Db): Promise<void> {
  await db.collection('billing').createIndexes([
    { key: { customerId: 1 }, unique: true, sparse: true },
    { key: { syncAt: 1 }, sparse: true },
    { key: { plusUntil: 1 }, sparse: true },
  ]);
  await db
    .collection('billing_events')
    .createIndexes([{ key: { accountId: 1 } }, { key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
}
