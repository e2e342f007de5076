import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import { Umzug, type RunnableMigration } from 'umzug';
import { DUPLICATE_KEY } from '#shared/platform/collection.js';
import { codeOf, SetupError } from '#shared/platform/setup-error.js';

/**
 * What a file in infra/migrations exports as `up`. Files run in order of name, with no
 * registration. Each must be safe to repeat, since a crash can cut it short.
 */
type Migration = (db: mongo.Db) => Promise<unknown>;

/** The one document that says which migrations have run, and who is running more. */
interface Format {
  _id: 'format';
  version: number;
  applied: string[];
  lease?: { holder: string; until: Date };
  /** Set while a backup is being restored. */
  isRestoring?: true;
}

const FOLDER = new URL('../migrations/', import.meta.url);
const LEASE_MS = 15_000;
export const FORMAT = { _id: 'format' } as const;

export function formats(db: mongo.Db): mongo.Collection<Format> {
  return db.collection<Format>('format');
}

function shippedMigrations(): RunnableMigration<mongo.Db>[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.js'));
  return files.toSorted().map((file) => ({
    name: file.replace(/\.js$/, ''),
    async up({ context }) {
      const { up }: { up?: Migration } = await import(new URL(file, FOLDER).href);
      if (!up) throw new Error(`infra/migrations/${file} must export \`up(db)\`.`);
      await up(context);
    },
  }));
}

export function refuseNewerFormat(applied: string[], migrations = shippedMigrations()): void {
  const unknown = applied.filter((name) => !migrations.some((migration) => migration.name === name));
  if (unknown.length === 0) return;
  throw new SetupError(
    `This data was written by a newer Daymark: this release lacks the migration ${unknown.join(', ')}. ` +
      'Upgrade Daymark, or restore a backup made by this release. Nothing was changed.',
  );
}

export async function appliedMigrations(db: mongo.Db): Promise<string[]> {
  const format = await formats(db).findOne(FORMAT);
  if (format?.isRestoring) {
    throw new SetupError('A restore into this database has not finished. Run `daymark restore` again.');
  }
  return format?.applied ?? [];
}

/** Brings the database to this release's format. Of several that start together, one works and the rest wait. */
export async function migrate(
  db: mongo.Db,
  migrations = shippedMigrations(),
): Promise<{ version: number; ran: string[] }> {
  const umzug = new Umzug({
    migrations,
    context: db,
    logger: undefined,
    storage: {
      async executed() {
        const applied = await appliedMigrations(db);
        refuseNewerFormat(applied, migrations);
        return applied;
      },
      async logMigration({ name }) {
        const unlogged = { ...FORMAT, applied: { $ne: name } };
        await formats(db).updateOne(unlogged, { $push: { applied: name }, $inc: { version: 1 } });
      },
      unlogMigration: () => Promise.reject(new Error('Migrations only go forward.')),
    },
  });

  const pending = await umzug.pending();
  const ran = pending.length > 0 ? await withLease(db, () => umzug.up()) : [];
  return { version: migrations.length, ran: ran.map(({ name }) => name) };
}

/** The lease is renewed while its holder lives, and so runs out by itself after a crash. */
async function withLease<T>(db: mongo.Db, work: () => Promise<T>): Promise<T> {
  const holder = randomUUID();
  while (!(await takeLease(db, holder))) await sleep(200);
  const renewal = setInterval(() => void takeLease(db, holder).catch(() => {}), LEASE_MS / 3);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await formats(db).updateOne({ ...FORMAT, 'lease.holder': holder }, { $unset: { lease: true } });
  }
}

async function takeLease(db: mongo.Db, holder: string): Promise<boolean> {
  const isFree = { 'lease.until': { $not: { $gt: new Date() } } };
  try {
    await formats(db).updateOne(
      { ...FORMAT, $or: [isFree, { 'lease.holder': holder }] },
      {
        $set: { lease: { holder, until: new Date(Date.now() + LEASE_MS) } },
        $setOnInsert: { version: 0, applied: [] },
      },
      { upsert: true },
    );
    return true;
  } catch (error) {
    // The upsert collides with the document when another holds the lease.
    if (codeOf(error) === DUPLICATE_KEY) return false;
    throw error;
  }
}
