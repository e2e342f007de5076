import { customAlphabet } from 'nanoid';

const random = customAlphabet('0123456789abcdefghjkmnpqrstvwxyz');

/** An id that need only be unique inside one account, short so that a model copies it without fault. */
export function newId(prefix: string, length = 8): string {
  return `${prefix}_${random(length)}`;
}

export function newAccountId(): string {
  return newId('a', 20);
}
