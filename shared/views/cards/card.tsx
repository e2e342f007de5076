import type { JSX } from 'preact';
import type { CardView, ChecklistCard, TopicCard } from '../view-models.js';
import { Calendar } from './calendar.js';
import { ProjectionChart, TrendChart } from './charts.js';
import { DayChain, DayDiscs, Disc } from './days.js';
import { Above, Frame } from './frame.js';
import { Progress } from './progress.js';

const CHECKLIST_ROOM = { small: 4, medium: 8, large: 16, wide: 12 };

/** Where not all fit, those still to do are the ones shown. */
function Checklist({ card }: { card: ChecklistCard }): JSX.Element {
  const room = CHECKLIST_ROOM[card.size];
  const isDone = (item: ChecklistCard['items'][number]): number => Number(item.mark !== 'open');
  const shown =
    card.items.length > room
      ? card.items.toSorted((a, b) => isDone(a) - isDone(b)).slice(0, room - 1)
      : card.items;
  const hidden = card.items.length - shown.length;
  const length = shown.length > CHECKLIST_ROOM.medium ? 'is-long' : 'is-sparse';
  return (
    <Frame card={{ ...card, period: card.verdict }} classes="card-checklist">
      <div class={card.size === 'large' ? `checklist ${length}` : 'checklist'}>
        {shown.map((item) => (
          <div class={`checklist-item hue-${item.hue}`}>
            <Disc mark={item.mark} share={item.share} />
            <bdi class="checklist-name">{item.label}</bdi>
            <span class="checklist-detail">{item.detail}</span>
          </div>
        ))}
        {hidden > 0 && <div class="checklist-item caption">and {hidden} more</div>}
        {card.items.length === 0 && <div class="checklist-item caption">Nothing is due today.</div>}
      </div>
    </Frame>
  );
}

function Body({ card }: { card: TopicCard }): JSX.Element {
  if (card.widget === 'progress') return <Progress card={card} />;
  if (card.widget === 'calendar') return <Calendar card={card} />;
  return (
    <Above card={card}>
      {card.widget === 'trend' && <TrendChart card={card} />}
      {card.widget === 'projection' && <ProjectionChart card={card} />}
      {card.widget === 'streak' && <DayChain days={card.days} />}
      {card.widget === 'week' && <DayDiscs days={card.days} />}
    </Above>
  );
}

/** Any card. It fills the `.slot` that it is put in. */
export function Card({ card }: { card: CardView }): JSX.Element {
  if (card.widget === 'checklist') return <Checklist card={card} />;
  if (card.widget === 'heading') {
    return (
      <h2 class="card-heading">
        <bdi>{card.title}</bdi>
      </h2>
    );
  }
  const look = 'visual' in card ? `card-${card.widget} card-${card.visual}` : `card-${card.widget}`;
  return (
    <Frame card={card} classes={`${look} hue-${card.hue} tone-${card.tone}`}>
      <Body card={card} />
    </Frame>
  );
}
