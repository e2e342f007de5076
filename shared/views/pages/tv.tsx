import type { JSX } from 'preact';
import { encode } from 'uqr';
import type { Stage } from '../page-layout.js';
import { PAGE_SECONDS } from '../stream-protocol.js';
import type { LiveProps } from './board.js';
import { Logo, renderDocument } from './document.js';
import { Freshness, LiveRegion, PartSlot } from './live.js';
import { Paged } from './paged.js';

/** What is left under the masthead of a screen that is 120rem by 67.5rem, as tv.css makes every screen. */
export const TV_STAGES: { landscape: Stage; portrait: Stage } = {
  landscape: {
    width: 114,
    height: 57,
    grids: [
      [1, 1],
      [2, 1],
      [2, 2],
      [3, 2],
      [4, 2],
      [3, 3],
      [4, 3],
    ],
  },
  portrait: {
    width: 63,
    height: 108,
    grids: [
      [1, 1],
      [1, 2],
      [1, 3],
      [2, 4],
      [2, 5],
      [2, 6],
    ],
  },
};

const ASSETS = { stylesheet: 'tv.css', script: 'tv.js' };

interface TvProps extends LiveProps {
  /** The `page` query parameter as it came. A TV that runs no script turns pages by counting it up. */
  page?: unknown;
}

export function renderTvPage({ dashboard, eventsUrl, page }: TvProps): string {
  const turn = typeof page === 'string' && /^\d{1,9}$/.test(page) ? Number(page) : 0;
  const isEmpty = dashboard.cards.every((card) => card.isHeading);
  return renderDocument(
    {
      ...ASSETS,
      title: dashboard.name,
      // TVs all say that they prefer light, and a white wall of light is rarely what a room wants.
      theme: dashboard.theme === 'light' ? 'light' : 'dark',
      reload: { seconds: PAGE_SECONDS, url: `?page=${turn + 1}` },
    },
    <main>
      <LiveRegion classes={`tv shift-${turn % 4}`} dashboard={dashboard} eventsUrl={eventsUrl}>
        <header class="tv-head">
          <PartSlot part={dashboard.masthead} classes="masthead" />
          <Freshness />
          <p class="tv-clock" data-clock />
        </header>
        {isEmpty ? (
          <div class="tv-empty">
            <h2>Nothing here yet</h2>
            <p>
              Tell your assistant: “Put my water on the <bdi>{dashboard.name}</bdi> dashboard.”
            </p>
          </div>
        ) : (
          <Paged cards={dashboard.cards} stages={TV_STAGES} turn={turn} />
        )}
      </LiveRegion>
    </main>,
  );
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { ecc: 'M', border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the pairing address">
      <path d={squares.join('')} />
    </svg>
  );
}

interface PairingProps {
  /** As the person should read it out. */
  code: string;
  /** The absolute address that the QR code opens, with the code in its query. */
  pairUrl: string;
  /** How often to ask whether it has been paired. */
  refreshSeconds: number;
}

/** What a TV shows before it is paired, and again once it is unpaired. */
export function renderTvPairingPage({ code, pairUrl, refreshSeconds }: PairingProps): string {
  const { host, pathname } = new URL(pairUrl);
  return renderDocument(
    {
      ...ASSETS,
      title: 'Pair this screen',
      theme: 'dark',
      reload: { seconds: refreshSeconds },
    },
    <main>
      <LiveRegion classes="tv tv-pairing" refreshSeconds={refreshSeconds}>
        <header class="tv-head">
          <p class="wordmark">
            <Logo /> Daymark
          </p>
          <Freshness />
        </header>
        <div class="pairing">
          <div class="pairing-words">
            <h1>Put your day on this screen</h1>
            <p>Tell your assistant: “Pair my TV with the code…”</p>
            <p class="pairing-code" data-code>
              {code}
            </p>
          </div>
          <div class="pairing-scan">
            <QrCode text={pairUrl} />
            <p>
              Or scan this, or open <b>{host + pathname}</b>
            </p>
          </div>
        </div>
      </LiveRegion>
    </main>,
  );
}
