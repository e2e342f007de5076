import { App } from '@modelcontextprotocol/ext-apps';
import { INLINE_META_KEY, type InlineCards } from '../inline-protocol.js';
import { all, setText, showPage } from './scripts/dom.js';

const app = new App({ name: 'Daymark', version: '1' });
let cards: InlineCards | undefined;
let turn = 0;

/** The page keeps the host's theme, since the chat shows through it. Only the cards take their own. */
function applyTheme(): void {
  const theme = app.getHostContext()?.theme;
  if (theme) document.documentElement.dataset.theme = theme;
  if (cards && cards.theme !== 'auto') for (const slot of all('.slot')) slot.dataset.theme = cards.theme;
}

function offerPages(): void {
  const shown = all('[data-pages]').find((layout) => layout.offsetParent);
  const hasPages = shown !== undefined && all('[data-page]', shown).length > 1;
  for (const button of all('[data-step]')) button.hidden = !hasPages;
}

app.ontoolresult = ({ _meta: meta }) => {
  // The gateway wrote it, with this type.
  cards = meta?.[INLINE_META_KEY] as InlineCards | undefined;
  if (!cards) return setText('.inline-note', 'The dashboard could not be drawn.');
  for (const main of all('main')) main.innerHTML = cards.html;
  const when = new Date(cards.drawnAt).toLocaleString([], {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
  setText('[data-drawn]', `As of ${when}`);
  turn = 0;
  for (const button of all('[data-step]')) {
    button.addEventListener('click', () => showPage((turn += Number(button.dataset.step))));
  }
  applyTheme();
  offerPages();
};
app.ontoolcancelled = () => setText('.inline-note', 'Cancelled.');
app.onhostcontextchanged = applyTheme;
window.addEventListener('resize', offerPages);
void app.connect().then(applyTheme);
