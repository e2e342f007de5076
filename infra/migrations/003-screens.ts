import type { mongo } from 'mongoose';

/** The directories that lead from a link, a TV or a pairing code to an account. */
export async function up(db: mongo.Db): Promise<void> {
  await db.collection('screen_keys').createIndex({ accountId: 1 });
  await db.collection('pairings').createIndexes([
    { key: { accountId: 1 }, sparse: true },
    { key: { expiresAt: 1 }, expireAfterSeconds: 0 },
  ]);
}
