import type { JSX } from 'preact';
import type { CalendarCard, DayMark } from '../view-models.js';
import { Above, Beside } from './frame.js';
import { clampShare } from './geometry.js';

/** From one cell's corner to the next. */
const PITCH = 12;
const LABEL_ROOM = 12;

interface Cell {
  day: DayMark;
  x: number;
  y: number;
}

function classOf({ mark, share }: DayMark): string {
  const isShaded = mark === 'logged' || mark === 'missed' || (mark === 'open' && share > 0);
  if (!isShaded) return `is-${mark}`;
  // A miss stays well paler than a day that was met, however near it came.
  const deepest = mark === 'logged' ? 4 : 2;
  return `is-${mark} shade-${Math.max(1, Math.ceil(clampShare(share) * deepest))}`;
}

function outlineOf({ day, x, y }: Cell): string {
  if (day.mark === 'rest') return `M${x + 3} ${y + 5}h4`;
  const [inset, side] = day.mark === 'not_logged' ? [0.5, 4] : [0, 5];
  const bend = (dx: number, dy: number): string => `a2.5 2.5 0 0 1 ${dx * 2.5} ${dy * 2.5}`;
  return `M${x + inset + 2.5} ${y + inset}h${side}${bend(1, 1)}v${side}${bend(-1, 1)}h-${side}${bend(-1, -1)}v-${side}${bend(1, -1)}`;
}

/** One path for each kind of day keeps a year to a dozen elements, which an old TV draws quickly. */
function Cells({ cells }: { cells: Cell[] }): JSX.Element {
  const paths = new Map<string, string>();
  for (const cell of cells) {
    const name = classOf(cell.day);
    paths.set(name, (paths.get(name) ?? '') + outlineOf(cell));
  }
  const today = cells.find(({ day }) => day.isToday);
  return (
    <>
      {[...paths].map(([name, path]) => (
        <path class={`cell ${name}`} d={path} />
      ))}
      {today && (
        <rect class="cell-today" x={today.x - 0.8} y={today.y - 0.8} width="11.6" height="11.6" rx="3.2" />
      )}
    </>
  );
}

function Month({ card }: { card: CalendarCard }): JSX.Element {
  const cells = card.weeks.flatMap(({ days }, row) =>
    days.flatMap((day, column) => (day ? [{ day, x: column * PITCH, y: row * PITCH }] : [])),
  );
  return (
    <div class="month">
      <svg viewBox={`-1.5 -9 ${7 * PITCH + 1} ${card.weeks.length * PITCH + 9}`}>
        {card.weekdays.map((name, column) => (
          <text class="month-weekday" x={column * PITCH + 5} y="-3.5">
            {name}
          </text>
        ))}
        <Cells cells={cells} />
        <g class="month-dates">
          {cells.map(
            ({ day, x, y }) =>
              day.mark !== 'rest' && (
                <text class={classOf(day)} x={x + 5} y={y + 6.5}>
                  {day.label}
                </text>
              ),
          )}
        </g>
      </svg>
    </div>
  );
}

function Weeks({ weeks, name }: { weeks: CalendarCard['weeks']; name: string }): JSX.Element {
  const columns = weeks.length;
  const cells = weeks.flatMap(({ days }, column) =>
    days.flatMap((day, row) => (day ? [{ day, x: column * PITCH, y: row * PITCH }] : [])),
  );
  return (
    <div class={`weeks ${name}`}>
      <svg viewBox={`-1 ${-LABEL_ROOM} ${columns * PITCH} ${7 * PITCH + LABEL_ROOM}`}>
        {weeks.map(
          ({ label }, column) =>
            label && (
              <text x={Math.min(column, columns - 1.6) * PITCH} y="-4">
                {label}
              </text>
            ),
        )}
        <Cells cells={cells} />
      </svg>
    </div>
  );
}

/** A year is drawn in one line for a long slot and in two for any other, and the slot shows one. */
export function Calendar({ card }: { card: CalendarCard }): JSX.Element {
  if (card.visual === 'month') {
    return (
      <Beside card={card}>
        <Month card={card} />
      </Beside>
    );
  }
  const half = Math.ceil(card.weeks.length / 2);
  return (
    <Above card={card}>
      <div class="year">
        <Weeks weeks={card.weeks} name="whole-year" />
        <Weeks weeks={card.weeks.slice(0, half)} name="half-year" />
        <Weeks weeks={card.weeks.slice(half)} name="half-year" />
      </div>
    </Above>
  );
}
