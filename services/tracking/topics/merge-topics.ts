import { badField, quote } from '#shared/contracts/refusal.js';
import { compose, invert, parseRatio, ratioText, SAME } from '#shared/domain/amount.js';
import { putItem, removeItem } from '../ledger/book.js';
import { startDayOf } from '../summaries/summary.js';
import type { Operation } from '../tools/operation.js';
import { newProblems } from '../tools/problems.js';
import { checkTopic, requireTopic } from './lookup.js';
import { presentTopic } from './presenters.js';
import type { Topic } from './topic.js';
import { readFactor } from './unit-input.js';

/** Moves a list of series and no entry, so it is one small write whatever the history. */
export const mergeTopics: Operation<'merge_topics'> = (book, input) => {
  const problems = newProblems();
  checkTopic(book, input.fromTopicId, problems, 'fromTopicId');
  checkTopic(book, input.intoTopicId, problems, 'intoTopicId');
  problems.throwIfAny();
  const [from, into] = [requireTopic(book, input.fromTopicId), requireTopic(book, input.intoTopicId)];
  if (input.fromTopicId === input.intoTopicId)
    throw badField('intoTopicId', 'Must be another topic than fromTopicId.');
  if (from === into)
    return { message: `Those are already one topic, ${quote(into.name)}.`, topic: presentTopic(book, into) };

  for (const trait of ['kind', 'polarity'] as const) {
    if (from[trait] === into[trait]) continue;
    problems.add(
      'intoTopicId',
      `Both need the same ${trait}: ${quote(from.name)} is ${from[trait]}, ${quote(into.name)} is ${into[trait]}.`,
    );
  }
  if (from.scale && into.scale && (from.scale.min !== into.scale.min || from.scale.max !== into.scale.max)) {
    problems.add('intoTopicId', 'Ratings on different scales cannot be merged.');
  }
  const areCounts = from.kind === 'check' && input.unitFactor === undefined;
  const units =
    areCounts || from.kind !== into.kind
      ? SAME
      : readFactor(from.unit, into.unit, input.unitFactor, problems);
  problems.throwIfAny();

  const toBase = compose(compose(parseRatio(from.factor), units), invert(parseRatio(into.factor)));
  const moved = from.series.map(({ id, factor }) => ({
    id,
    factor: ratioText(compose(parseRatio(factor), toBase)),
  }));
  const fromStart = startDayOf(from, book.summaries[from.id]);
  const topic: Topic = {
    ...into,
    series: [...into.series, ...moved],
    mergedIds: [...(into.mergedIds ?? []), from.id, ...(from.mergedIds ?? [])],
    private: into.private ?? from.private,
    archived: from.archived && into.archived,
    startDay: into.polarity === 'build' ? Math.min(into.startDay, fromStart) : into.startDay,
  };
  removeItem(book, 'topics', from.id);
  putItem(book, 'topics', topic);
  const privacy = topic.private && !into.private ? ', which is now private' : '';
  return {
    message: `Merged ${quote(from.name)} into ${quote(into.name)}${privacy}.`,
    topic: presentTopic(book, topic),
  };
};
