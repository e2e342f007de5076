import type { mongo } from 'mongoose';

/** Finds the accounts whose mail is due. An account that wants none is not in the index. */
export async function up(db: mongo.Db): Promise<void> {
  await db.collection('ledgers').createIndex({ mailAt: 1 }, { sparse: true });
}
