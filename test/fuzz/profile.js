// What the product asks of MongoDB, as MongoDB's own profiler sees it.
import { OPERAND } from './values.js';

// The second form is how the profiler quotes a command that is too long to keep whole.
const PLANTED = new RegExp(`"\\$\\w+":\\[?"${OPERAND}"|\\$\\w+: (\\[ )?\\\\"${OPERAND}`);
const LAST = 'the last command';

/**
 * Follows the profile as it is written, so a run may be of any length. Should the capped collection
 * overwrite a command that is still unread, the cursor fails, and so does the check.
 */
async function follow(profile) {
  const seen = { commands: 0, truncated: 0, found: [] };
  const options = { tailable: true, awaitData: true, projection: { command: 1 } };
  for await (const { command = {} } of profile.find({}, options)) {
    if (command.comment === LAST) return seen;
    // What is inserted is only data.
    const json = JSON.stringify({ ...command, documents: undefined });
    if (PLANTED.test(json)) seen.found.push(json);
    if (command.$truncated) seen.truncated++;
    seen.commands++;
  }
  throw new Error('The profile ended early.');
}

/** Gives a function that ends the watch, and gives the counts and the commands that hold a planted operator. */
export async function watchForOperators(db) {
  const profile = await db.createCollection('system.profile', { capped: true, size: 256 * 2 ** 20 });
  await db.command({ profile: 1, filter: { ns: { $ne: profile.namespace } } });
  // A tailable cursor ends at once on an empty collection.
  await db.collection('ledgers').findOne();
  const following = follow(profile);
  following.catch(() => {});
  return async () => {
    await db.collection('ledgers').findOne({}, { comment: LAST });
    return following;
  };
}
