import mongoose, { type mongo } from 'mongoose';
import { SetupError } from '#shared/platform/setup-error.js';
import { notABackup, readLines, writeLines, type Line } from './backup-file.js';
import { appliedMigrations, FORMAT, formats, migrate, refuseNewerFormat } from './migrate.js';

interface Contents {
  migrations: string[];
  keys: string[];
  documents: number;
}

const BATCH_SIZE = 200;

/** Reads every collection at one instant while writes go on, and gives the number of documents. */
export async function backUp(db: mongo.Db, file: string, keys: string[]): Promise<number> {
  const migrations = await appliedMigrations(db);
  if (migrations.length === 0) {
    throw new SetupError('There is no Daymark data here to back up. Check DATA_DIR or MONGODB_URI.');
  }
  let documents = 0;

  async function* lines(session: mongo.ClientSession): AsyncGenerator<Line> {
    // The first read fixes the instant, so a collection that it could hold is in the list made after it.
    await formats(db).findOne(FORMAT, { session });
    yield { kind: 'daymark-backup', migrations, keys };
    for (const collection of await db.collections()) {
      const name = collection.collectionName;
      if (name === formats(db).collectionName || name.startsWith('system.')) continue;
      yield { kind: 'collection', name, indexes: await collection.indexes() };
      for await (const bytes of collection.find<Uint8Array>({}, { session, raw: true })) {
        documents += 1;
        yield { kind: 'document', bson: Buffer.from(bytes).toString('base64') };
      }
    }
    yield { kind: 'end' };
  }

  await db.client.withSession({ snapshot: true }, (session) => writeLines(file, lines(session)));
  return documents;
}

/** Reads the whole file, so that a damaged one is refused before anything is written. */
export async function checkBackup(file: string): Promise<Contents> {
  let first: Line | undefined;
  let last: Line | undefined;
  let documents = 0;
  for await (const line of readLines(file)) {
    first ??= line;
    last = line;
    if (first?.kind !== 'daymark-backup') break;
    if (line.kind === 'document') documents += 1;
  }
  if (first?.kind !== 'daymark-backup') throw notABackup(file, 'it does not start like one');
  if (last?.kind !== 'end') throw notABackup(file, 'its end is missing');
  refuseNewerFormat(first.migrations);
  return { migrations: first.migrations, keys: first.keys, documents };
}

export async function requireNoAccounts(db: mongo.Db): Promise<void> {
  if ((await formats(db).findOne(FORMAT))?.isRestoring) return;
  if (!(await db.collection('accounts').findOne())) return;
  throw new SetupError(
    'This Daymark has accounts already, and a restore never overwrites any. ' +
      'Restore into a new DATA_DIR, or a new database in MONGODB_URI. Nothing was changed.',
  );
}

/** Until this ends, the database is marked so that no service starts on it and the restore can be run again. */
export async function restore(db: mongo.Db, file: string, { migrations }: Contents): Promise<void> {
  const format = { version: migrations.length, applied: migrations };
  await formats(db).replaceOne(FORMAT, { ...format, isRestoring: true }, { upsert: true });

  let collection: mongo.Collection | undefined;
  const batch: mongo.Document[] = [];
  for await (const line of readLines(file)) {
    if (line.kind === 'document') batch.push(decode(line.bson));
    const isBatchDue = line.kind !== 'document' || batch.length === BATCH_SIZE;
    if (isBatchDue && batch.length > 0) await collection?.insertMany(batch.splice(0));
    if (line.kind === 'collection') {
      collection = db.collection(line.name);
      await collection.drop();
      await collection.createIndexes(line.indexes);
    }
  }

  await formats(db).replaceOne(FORMAT, format);
  await migrate(db);
}

/** With its values left as they were stored, a whole double stays a double and a long a long. */
function decode(bson: string): mongo.Document {
  return mongoose.mongo.BSON.deserialize(Buffer.from(bson, 'base64'), {
    promoteValues: false,
    bsonRegExp: true,
  });
}
