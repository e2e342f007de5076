import { badField, quote } from '#shared/contracts/refusal.js';
import type { Book } from '../ledger/book.js';
import type { Problems } from '../tools/problems.js';
import { findTopic, inOrder, type Topic } from './topic.js';

function unknownTopic(book: Book): string {
  if (!book.caller?.scopes.includes('tracking:read')) return 'No topic has this id.';
  const listed = inOrder(book.topics)
    .filter((topic) => !topic.archived)
    .map(({ id, name, unit }) => `${id} ${quote(unit ? `${name} (${unit})` : name)}`);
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
