// What the product asked of MongoDB, as MongoDB's own profiler saw it.
import { OPERAND } from './values.js';

const PLANTED = new RegExp(`"\\$\\w+":"${OPERAND}"`);

export async function startProfile(db) {
  await db.createCollection('system.profile', { capped: true, size: 2 ** 30 });
  await db.command({ profile: 2 });
}

/** Gives how many commands ran, and those whose filter or update holds a planted operator. */
export async function plantedOperators(db) {
  const found = [];
  let commands = 0;
  for await (const { command } of db.collection('system.profile').find({}, { projection: { command: 1 } })) {
    const { filter, query, q, u, update, pipeline } = command;
    const json = JSON.stringify([filter, query, q, u, update, pipeline]);
    if (PLANTED.test(json)) found.push(json);
    commands++;
  }
  return { commands, found };
}
