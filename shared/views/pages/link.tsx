import type { ComponentChildren } from 'preact';
import type { Theme } from '../card-catalog.js';
import { LiveCards, type LiveProps } from './board.js';
import { Logo, renderDocument } from './document.js';
import { LiveRegion } from './live.js';

function renderLink(
  page: { title: string; theme: Theme; reload?: { seconds: number } },
  main: ComponentChildren,
): string {
  return renderDocument(
    { ...page, stylesheet: 'link.css', script: 'live.js' },
    <>
      <main>{main}</main>
      <footer class="wordmark">
        <Logo /> Daymark
      </footer>
    </>,
  );
}

export function renderLinkPage(props: LiveProps): string {
  const { name, theme } = props.dashboard;
  return renderLink({ title: name, theme, reload: { seconds: 60 } }, <LiveCards {...props} masthead />);
}

/** The same for a link that was unshared and for one that never was. */
export function renderLinkGonePage(): string {
  return renderLink(
    { title: 'Not shared', theme: 'auto' },
    <LiveRegion classes="link-gone">
      <h1>This dashboard is not shared</h1>
      <p>The link was turned off, or it is mistyped. Ask whoever sent it for a new one.</p>
    </LiveRegion>,
  );
}
