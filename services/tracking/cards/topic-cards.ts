import type { TopicCardRequest } from '#shared/contracts/tracking-api.js';
import type { CardView } from '#shared/views/view-models.js';
import type { Book } from '../ledger/book.js';
import { findTopic } from '../topics/topic.js';
import { cardViews } from './card-views.js';

export function topicCards(book: Book, requests: TopicCardRequest[]): Promise<CardView[]> {
  const placed = requests.flatMap((request, index) => {
    const topic = findTopic(book.topics, request.topicId);
    return topic ? [{ card: { ...request, id: String(index) }, topic }] : [];
  });
  return cardViews(book, placed);
}
