import type { mongo } from 'mongoose';

const EXPIRES = { key: { expiresAt: 1 }, expireAfterSeconds: 0 };

/** Imports, and the files that they read. */
export async function up(db: mongo.Db): Promise<void> {
  await db
    .collection('imports')
    .createIndexes([{ key: { accountId: 1, createdAt: 1 } }, { key: { dueAt: 1 }, sparse: true }, EXPIRES]);
  await db.collection('import_files').createIndexes([{ key: { accountId: 1, importId: 1 } }, EXPIRES]);
}
