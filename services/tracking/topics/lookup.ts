import { badField, quote } from '#shared/contracts/refusal.js';
import type { Book } from '../ledger/book.js';
import type { Problems } from '../tools/problems.js';
import { clipAll, NAMES_TOKENS } from '../tools/result-size.js';
import { findTopic, inOrder, type Topic, twinOf } from './topic.js';

function unknownTopic(book: Book): string {
  if (!book.caller?.scopes.includes('tracking:read')) return 'No topic has this id.';
  const active = inOrder(book.topics).filter((topic) => !topic.archived);
  const names = active.map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
  const listed = clipAll(names, NAMES_TOKENS).map((name, index) => `${active[index]?.id} ${quote(name)}`);
  if (listed.length === 0) return 'No topic has this id, and the account has none yet: call create_topic.';
  return `No topic has this id. The topics are: ${listed.join(', ')}.`;
}

export function requireTopic(book: Book, id: string, path = 'topicId'): Topic {
  const topic = findTopic(book.topics, id);
  if (!topic) throw badField(path, unknownTopic(book), 'not_found');
  return topic;
}

export function checkTopic(book: Book, id: string, problems: Problems, path = 'topicId'): Topic | undefined {
  return findTopic(book.topics, id) ?? problems.add(path, unknownTopic(book), 'not_found');
}

export function checkName(book: Book, topic: Topic, problems: Problems): void {
  const twin = twinOf(book.topics, topic);
  if (!twin) return;
  const state = twin.archived ? ', archived: update_topic with archived false brings it back' : '';
  problems.add(
    'name',
    `There is already a topic ${quote(twin.name)} (id ${twin.id}${state}). Use it, or another name.`,
    'conflict',
  );
}
