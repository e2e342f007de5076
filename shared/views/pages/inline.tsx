// The view that a chat host draws for `show_dashboard`: one fixed page, and cards that come with each result.
import { renderToString } from 'preact-render-to-string';
import { requireAsset } from '#shared/platform/assets.js';
import { INLINE_META_KEY, type InlineCards } from '../inline-protocol.js';
import type { Stage } from '../page-layout.js';
import type { RenderedDashboard } from '../stream-protocol.js';
import { PartSlot } from './live.js';
import { Paged } from './paged.js';

/** As inline.css sizes them. Hosts cut a view off at about 500 px. */
const STAGES: { landscape: Stage; portrait: Stage } = {
  landscape: {
    width: 42,
    height: 23.5,
    grids: [
      [2, 2],
      [3, 2],
    ],
  },
  portrait: { width: 19, height: 23.5, grids: [[1, 2]] },
};

/** It asks for nothing from anywhere, so it uses the device's font. */
export function renderInlinePage(): string {
  const source = (name: string): { __html: string } => ({ __html: requireAsset(name).bytes.toString() });
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Daymark</title>
        <style dangerouslySetInnerHTML={source('inline.css')} />
      </head>
      <body>
        <main>
          <p class="inline-note">Fetching the dashboard…</p>
        </main>
        <script dangerouslySetInnerHTML={source('inline.js')} />
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}`;
}

/** For a tool result's `_meta`, which reaches the view and not the model. */
export function inlineMeta({ masthead, cards, theme }: RenderedDashboard): Record<string, InlineCards> {
  const html = renderToString(
    <>
      <header class="inline-head">
        <PartSlot part={masthead} classes="masthead" />
        <p class="inline-note" data-drawn />
        <button type="button" data-step="-1" aria-label="Previous cards">
          ‹
        </button>
        <button type="button" data-step="1" aria-label="Next cards">
          ›
        </button>
      </header>
      {cards.every((card) => card.isHeading) ? (
        <p class="inline-note">No cards yet. Try: “Track my water, two litres a day.”</p>
      ) : (
        <Paged cards={cards} stages={STAGES} turn={0} />
      )}
    </>,
  );
  return { [INLINE_META_KEY]: { html, theme, drawnAt: Date.now() } };
}
