// Cards dealt onto pages, of which one shows at a time. Needs styles/cards.css and styles/paged.css.
import type { JSX } from 'preact';
import { layOutPages, type Page, type Slot, type Stage } from '../page-layout.js';
import type { RenderedCard } from '../stream-protocol.js';
import { PartSlot } from './live.js';

/** A card may be given more room than it asked for, so it is told the shape that it got. */
function shapeOf(slot: Slot<RenderedCard>, { cell }: Page<RenderedCard>): string {
  const width = slot.columns * cell.width;
  const height = slot.rows * cell.height;
  if (width >= 35 && height >= 25) return 'shape-big';
  if (width >= 56 && width >= height * 4) return 'shape-roomy shape-broad shape-long';
  if (width >= 33) return 'shape-roomy shape-broad';
  if (height >= 17.5 && width < height * 1.25) return 'shape-roomy shape-tall';
  return width >= 25 ? 'shape-roomy' : '';
}

function PageOfCards({ page, isShown }: { page: Page<RenderedCard>; isShown: boolean }): JSX.Element {
  return (
    <div class="sheet" style={`font-size:${page.scale}rem`} data-page hidden={!isShown}>
      {page.sections.map(({ heading, rows, slots }) => (
        <>
          {heading && <PartSlot part={heading} classes="sheet-heading" />}
          <div class="sheet-grid" style={`flex-grow:${rows}`} data-rows={rows}>
            {slots.map((slot) => (
              <PartSlot
                part={slot.card}
                classes={`slot ${shapeOf(slot, page)}`}
                style={`grid-area:${slot.row + 1}/${slot.column + 1}/span ${slot.rows}/span ${slot.columns}`}
              />
            ))}
          </div>
        </>
      ))}
    </div>
  );
}

interface PagedProps {
  cards: RenderedCard[];
  /** The server cannot know the screen's shape, so it lays out for both, and a media query picks. */
  stages: { landscape: Stage; portrait: Stage };
  /** How many times the page has been turned. */
  turn: number;
}

export function Paged({ cards, stages, turn }: PagedProps): JSX.Element {
  return (
    <>
      {Object.entries(stages).map(([shape, stage]) => {
        const pages = layOutPages(cards, stage);
        const shown = turn % pages.length;
        return (
          <div class={`sheets sheets-${shape}`} data-pages>
            {pages.map((page, index) => (
              <PageOfCards page={page} isShown={index === shown} />
            ))}
            {pages.length > 1 && (
              <div class="sheet-dots" aria-hidden="true">
                {pages.map((_, index) => (
                  <span data-dot class={index === shown ? 'is-shown' : undefined} />
                ))}
              </div>
            )}
          </div>
        );
      })}
    </>
  );
}
