// Damage done behind the product's back, to prove that the checker finds it.
import { today } from './accounts.js';

/** The kinds of finding that `plantDamage` must cause, in alphabetical order. */
export const PLANTED = ['altered', 'doubled', 'lost', 'partial', 'screen', 'stray', 'summary'];

/** The account needs a screen. Its summaries and cards are left as they were, so they no longer agree. */
export async function plantDamage(db, { accountId, writes }) {
  const entries = db.collection('entries');
  const stored = ({ entries: [{ note }] }) => ({ accountId, note });
  const singles = writes.filter((write) => write.entries.length === 1);
  const lost = singles.find((write) => write.entries[0].at === today());
  const [doubled, altered] = singles.filter((write) => write.entries[0].at !== today());

  await entries.deleteOne(stored(lost));
  await entries.deleteOne(stored(writes.find((write) => write.entries.length > 1)));
  await entries.updateOne(stored(altered), { $set: { amount: '77' } });
  const original = await entries.findOne(stored(doubled));
  await entries.insertMany([
    { ...original, _id: `${accountId}:e_doubled` },
    { ...original, _id: `${accountId}:e_stray`, note: 'never sent' },
  ]);
}
