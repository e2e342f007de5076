import type { JSX } from 'preact';
import type { CalendarCard, DayMark } from '../view-models.js';
import { Above, Beside } from './frame.js';
import { clampShare } from './geometry.js';

function classOf(day: DayMark | null): string {
  if (!day) return 'is-outside';
  const { mark, share, isToday } = day;
  const isShaded = mark === 'logged' || mark === 'missed' || (mark === 'open' && share > 0);
  // A miss stays well paler than a day that was met, however near it came.
  const deepest = mark === 'logged' ? 4 : 2;
  const shade = isShaded && `shade-${Math.max(1, Math.ceil(clampShare(share) * deepest))}`;
  return [`is-${mark}`, shade, isToday && 'is-today'].filter(Boolean).join(' ');
}

function Month({ card }: { card: CalendarCard }): JSX.Element {
  return (
    <div class="month cells">
      {card.weekdays.map((name) => (
        <span>{name}</span>
      ))}
      {card.weeks.map(({ days }) =>
        days.map((day) => <i class={classOf(day)}>{day?.mark !== 'rest' && day?.label}</i>),
      )}
    </div>
  );
}

function Weeks({ weeks }: Pick<CalendarCard, 'weeks'>): JSX.Element {
  return (
    <div class="weeks cells">
      {weeks.map(({ label, days }) => (
        <>
          {label ? <b>{label}</b> : <span />}
          {days.map((day) => (
            <i class={classOf(day)} />
          ))}
        </>
      ))}
    </div>
  );
}

/** A year comes in halves, which its slot sets side by side or one under the other. */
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
        <Weeks weeks={card.weeks.slice(0, half)} />
        <Weeks weeks={card.weeks.slice(half)} />
      </div>
    </Above>
  );
}
