import type { mongo } from 'mongoose';

const EXPIRES = { expireAfterSeconds: 0 };

/** Accounts, their credentials, and the OAuth server's records. */
export async function up(db: mongo.Db): Promise<void> {
  await db.collection('accounts').createIndexes([
    { key: { email: 1 }, unique: true, sparse: true },
    { key: { deletingSince: 1 }, sparse: true },
  ]);
  await db
    .collection('tokens')
    .createIndexes([
      { key: { accountId: 1, kind: 1, sourceId: 1 } },
      { key: { accountId: 1, sourceId: 1 }, unique: true, partialFilterExpression: { kind: 'personal' } },
      { key: { expiresAt: 1 }, ...EXPIRES },
    ]);
  for (const name of ['sessions', 'connections']) {
    await db
      .collection(name)
      .createIndexes([{ key: { accountId: 1 } }, { key: { expiresAt: 1 }, ...EXPIRES }]);
  }
  await db
    .collection('challenges')
    .createIndexes([{ key: { email: 1 } }, { key: { expiresAt: 1 }, ...EXPIRES }]);
  await db.collection('sign_in_counters').createIndexes([
    { key: { key: 1 }, unique: true },
    { key: { expire: 1 }, ...EXPIRES },
  ]);
  await db.collection('oauth_clients').createIndexes([
    { key: { unusedSince: 1 }, sparse: true },
    { key: { expiresAt: 1 }, ...EXPIRES },
  ]);
  await db.collection('oauth_records').createIndexes([
    { key: { accountId: 1 }, sparse: true },
    { key: { expiresAt: 1 }, ...EXPIRES },
  ]);
  // It is written inside transactions, which cannot create a collection when they span shards.
  await db
    .collection<{ _id: string }>('account_changes')
    .updateOne({ _id: 'feed' }, { $setOnInsert: { count: 0, recent: [] } }, { upsert: true });
}
