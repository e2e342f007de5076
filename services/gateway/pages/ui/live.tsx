import type { VNode } from 'preact';

/** Marks a page that its script keeps up to date. */
export function Live(): VNode {
  return <div class="live-status" id="live" />;
}
