import { LIMITS } from '#shared/contracts/limits.js';

/** What a result's lists may take, leaving room for its message and other fields. */
export const LIST_TOKENS = LIMITS.resultTokens - 1500;

/**
 * More than a tokenizer gives. Our own JSON takes over two bytes a token; a person's text, which can be
 * anything, at least one.
 */
export function tokensOf(item: object, ...personsText: (string | undefined)[]): number {
  return (JSON.stringify(item).length + Buffer.byteLength(personsText.join('')) * 1.3) / 2.3;
}

/** The items from the first on that fit in a result, and at least one. */
export function fitting<Item>(items: Item[], tokens: (item: Item) => number): Item[] {
  let used = 0;
  const end = items.findIndex((item) => (used += tokens(item)) > LIST_TOKENS);
  return end < 0 ? items : items.slice(0, Math.max(1, end));
}
