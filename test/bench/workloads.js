import { isoDay, twoDigits } from '#shared/domain/day.js';
import { TODAY, TOPICS } from './sides.js';

let serial = 0;

/** On a day within the last month, at a time that no other call has, so that the duplicate guard never answers. */
function entryOf(random, account, topicId) {
  const value = 1 + random(700);
  account.sent += value;
  serial++;
  const time = `${twoDigits(Math.floor(serial / 3600) % 24)}:${twoDigits(Math.floor(serial / 60) % 60)}:${twoDigits(serial % 60)}`;
  return { topicId, value, at: `${isoDay(TODAY - random(30))}T${time}Z` };
}

const anyTopic = (random, account) => account.topicIds[random(TOPICS)];

/** Each gives a tool's name and arguments for an account. */
export const CALLS = {
  log_entry: (random, account) => ['log_entry', entryOf(random, account, anyTopic(random, account))],
  log_entries: (random, account) => [
    'log_entries',
    { entries: account.topicIds.map((topicId) => entryOf(random, account, topicId)) },
  ],
  'tools/list': () => [],
  summarize_topic(random, account) {
    const to = TODAY - random(Math.max(1, account.years * 365 - 30));
    return ['summarize_topic', { topicId: anyTopic(random, account), from: isoDay(to - 29), to: isoDay(to) }];
  },
  list_topics: () => ['list_topics', {}],
};

/** One call of a kind, for one of these accounts. */
export function sender(client, kind, accounts, random) {
  return () => {
    const account = accounts[random(accounts.length)];
    return client.send(account.token, ...CALLS[kind](random, account));
  };
}
