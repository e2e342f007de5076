// Compares what clients were told with what MongoDB holds, and that with the summaries and the screens.
import { resultOf } from '../support/doors.js';
import { eventually } from '../support/eventually.js';
import { addDays } from '../support/model/dates.js';
import { SPAN_DAYS, SPAN_ENDS, today } from './accounts.js';

const DAY_MS = 86_400_000;

const describe = ({ topicId, at, value }) => `${value} on ${topicId} at ${at}`;

function totalOf(stored, topicId, day) {
  const own = stored.filter((entry) => entry.topicId === topicId && entry.at === day);
  return own.reduce((sum, { value }) => sum + value, 0);
}

/** Straight from the collection, with none of the product's code between. */
async function storedEntries(db, { accountId }) {
  const { topics } = await db.collection('ledgers').findOne({ _id: accountId });
  const records = await db
    .collection('entries')
    .find({ accountId, expiresAt: { $exists: false } })
    .toArray();
  return records.map(({ seriesId, day, amount, note }) => ({
    topicId: topics.find(({ series }) => series.some(({ id }) => id === seriesId))?.id,
    at: new Date(day * DAY_MS).toISOString().slice(0, 10),
    value: Number(amount),
    note,
  }));
}

function* checkEntries({ writes }, stored) {
  const byNote = new Map();
  for (const entry of stored) byNote.set(entry.note, [...(byNote.get(entry.note) ?? []), entry]);
  for (const { tag, entries, story = [] } of writes) {
    const missing = entries.filter(({ note }) => !byNote.has(note));
    if (missing.length > 0) yield { kind: missing.length < entries.length ? 'partial' : 'lost', detail: tag };
    for (const entry of entries) {
      const [found, ...more] = byNote.get(entry.note) ?? [];
      byNote.delete(entry.note);
      if (more.length > 0) yield { kind: 'doubled', detail: [entry.note, ...story].join('; ') };
      if (found && describe(found) !== describe(entry))
        yield { kind: 'altered', detail: `${entry.note} is ${describe(found)}, not ${describe(entry)}` };
    }
  }
  for (const note of byNote.keys()) yield { kind: 'stray', detail: note };
}

async function* checkSummaries(account, stored) {
  for (const topicId of account.topicIds) {
    for (const to of SPAN_ENDS) {
      const args = { topicId, from: addDays(to, -SPAN_DAYS), to, by: 'day' };
      const [{ periods }] = (await resultOf(account, 'summarize_topic', args)).topics;
      for (let day = args.from; day <= to; day = addDays(day, 1)) {
        const summed = periods.find(({ start }) => start === day)?.value ?? 0;
        const total = totalOf(stored, topicId, day);
        if (summed !== total)
          yield { kind: 'summary', detail: `${topicId} on ${day}: ${summed}, not ${total}` };
      }
    }
  }
}

/** The cards that do not show today's total of their topic. */
function staleCards({ screen, topicIds }, stored) {
  return screen.cardIds.filter((id, index) => {
    const total = totalOf(stored, topicIds[index], today());
    const words = (screen.cards().get(id) ?? '')
      .replace(/<[^>]*>/g, ' ')
      .trim()
      .split(/\s+/);
    return total > 0 && words.find((word) => /^[\d,]+$/.test(word)) !== total.toLocaleString('en-US');
  });
}

/**
 * Gives `{ findings, entries }`. The worker and the screens get `patience` ms to catch up by themselves, before
 * any call is made that could do their work for them.
 */
export async function check(db, accounts, { patience }) {
  const findings = [];
  const comesTrue = (condition) => eventually(condition, { timeout: patience }).catch(() => false);

  const unfiled = { _id: { $in: accounts.map(({ accountId }) => accountId) }, journal: { $ne: [] } };
  if (!(await comesTrue(async () => (await db.collection('ledgers').countDocuments(unfiled)) === 0)))
    findings.push({ kind: 'unfiled', detail: 'No worker has filed some journals.' });

  const stored = new Map();
  for (const account of accounts) stored.set(account, await storedEntries(db, account));

  const watched = accounts.filter(({ screen }) => screen);
  const stale = () => watched.flatMap((account) => staleCards(account, stored.get(account)));
  await comesTrue(() => stale().length === 0);
  findings.push(...stale().map((detail) => ({ kind: 'screen', detail })));

  for (const [account, entries] of stored) {
    findings.push(...checkEntries(account, entries));
    for await (const finding of checkSummaries(account, entries)) findings.push(finding);
  }
  return { findings, entries: [...stored.values()].flat().length };
}
