// What the inline view expects in a tool result's `_meta`. Both the gateway and the view load this file.
import type { Theme } from './card-catalog.js';

export const INLINE_META_KEY = 'daymark/cards';

export interface InlineCards {
  html: string;
  theme: Theme;
  /** A chat is read again days later, so the view says when its numbers are from. */
  drawnAt: number;
}
