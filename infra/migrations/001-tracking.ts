import type { mongo } from 'mongoose';

const EXPIRES = { key: { expiresAt: 1 }, expireAfterSeconds: 0, sparse: true } as const;
const BY_TIME = { accountId: 1, seriesId: 1, day: 1, at: 1, order: 1 } as const;

/** Ledgers, entries, summaries and changes. Only sweeps and expiry use an index that has no account first. */
export async function up(db: mongo.Db): Promise<void> {
  await db.collection('ledgers').createIndexes([
    { key: { unfiledSince: 1 }, sparse: true },
    { key: { settleAt: 1 }, sparse: true },
  ]);
  await db
    .collection('entries')
    .createIndexes([
      { key: BY_TIME, name: 'by_time' },
      { key: BY_TIME, name: 'noted_by_time', partialFilterExpression: { note: { $exists: true } } },
      { key: BY_TIME, name: 'skips_by_time', partialFilterExpression: { skip: { $exists: true } } },
      EXPIRES,
    ]);
  await db.collection('summaries').createIndex({ accountId: 1 });
  await db.collection('changes').createIndexes([
    { key: { accountId: 1, revision: 1 } },
    {
      key: { accountId: 1, 'reversal.origin': 1 },
      name: 'reversals',
      partialFilterExpression: { 'reversal.origin': { $exists: true } },
    },
    EXPIRES,
  ]);
}
