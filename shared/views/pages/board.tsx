// Cards in a grid that scrolls with its page. Needs the board.css asset.
import type { JSX } from 'preact';
import { assetUrl } from '#shared/platform/assets.js';
import { Card } from '../cards/card.js';
import type { RenderedDashboard } from '../stream-protocol.js';
import type { CardView } from '../view-models.js';
import { Freshness, LiveRegion, PartSlot } from './live.js';

/** Cards that stay as they were drawn. */
export function Board({ cards }: { cards: CardView[] }): JSX.Element {
  return (
    <div class="board">
      {cards.map((card) => (
        <div class={`slot size-${card.widget === 'heading' ? 'heading' : card.size}`}>
          <Card card={card} />
        </div>
      ))}
    </div>
  );
}

export interface LiveProps {
  dashboard: RenderedDashboard;
  eventsUrl: string;
}

/** Cards that follow a stream. `masthead` adds the dashboard's name, as the page's h1, and the date. */
export function LiveCards({
  dashboard,
  eventsUrl,
  masthead,
}: LiveProps & { masthead?: boolean }): JSX.Element {
  return (
    <LiveRegion classes="live-board" dashboard={dashboard} eventsUrl={eventsUrl}>
      <div class="board-head">
        {masthead && <PartSlot part={dashboard.masthead} classes="masthead" />}
        <Freshness />
      </div>
      {masthead && dashboard.cards.length === 0 && (
        <p class="board-empty">There is nothing to show here yet.</p>
      )}
      <div class="board">
        {dashboard.cards.map((card) => (
          <PartSlot part={card} classes={`slot size-${card.isHeading ? 'heading' : card.size}`} />
        ))}
      </div>
    </LiveRegion>
  );
}

/** For the owner's pages: live cards with their script. The page's policy must allow `connect-src 'self'`. */
export function LiveBoard(props: LiveProps & { masthead?: boolean }): JSX.Element {
  return (
    <>
      <LiveCards {...props} />
      <script src={assetUrl('live.js')} defer />
    </>
  );
}
