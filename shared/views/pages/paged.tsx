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

  if (width >= 64 && height < 17) return 'shape-broad shape-long';
  if (width >= 33) return 'shape-broad';
  return height >= 17.5 && width < height * 1.25 ? 'shape-tall' : 'shape-plain';
}

function PageOfCards({ page, isShown }: { page: Page<RenderedCard>; isShown: boolean }): JSX.Element {
  return (
    <div class={`sheet scale-${page.scale} columns-${page.columns}`} data-page hidden={!isShown}>
      {page.sections.map(({ heading, rows, slots }) => (
        <>
          {heading && <PartSlot part={heading} classes="sheet-heading" />}
          <div class={`sheet-grid rows-${rows}`}>
            {slots.map((slot) => (
              <PartSlot
                part={slot.card}
                classes={`slot ${shapeOf(slot, page)} x-${slot.column} y-${slot.row} w-${slot.columns} h-${slot.rows}`}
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
