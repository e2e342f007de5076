// The one list of cards. It feeds `get_capabilities`, validation, and the choice of what suits a topic.
import { type FieldProblem, withAdvice } from '#shared/contracts/refusal.js';

export const WIDGETS = [
  'progress',
  'trend',
  'streak',
  'week',
  'calendar',
  'projection',
  'checklist',
  'heading',
] as const;
export const CARD_SIZES = ['small', 'medium', 'large', 'wide'] as const;
export const VISUALS = ['ring', 'bar', 'number', 'line', 'bars', 'month', 'year'] as const;
export const THEMES = ['auto', 'light', 'dark'] as const;

export type Widget = (typeof WIDGETS)[number];
export type CardSize = (typeof CARD_SIZES)[number];
export type Visual = (typeof VISUALS)[number];
export type Theme = (typeof THEMES)[number];

/** What the catalog needs to know of a topic. `goal` is the one in force today. */
export interface TopicTraits {
  kind: 'amount' | 'check' | 'reading' | 'rating';
  polarity: 'build' | 'avoid';
  goal?: { per?: string | undefined; by?: string | undefined } | null | undefined;
}

/** A card as it was asked for. Store this, not the choice, so that the card follows a change of goal. */
export interface CardRequest {
  widget?: Widget | undefined;
  size?: CardSize | undefined;
  visual?: Visual | undefined;
  /** A heading's text, or a name to show instead of the topic's. */
  title?: string | undefined;
}

export interface CardChoice {
  widget: Widget;
  size: CardSize;
  visual?: Visual;
}

interface WidgetEntry {
  shows: string;
  /** The first is the default. */
  sizes: readonly [CardSize, ...CardSize[]];
  visuals: readonly Visual[];
  /** Absent where the widget takes no topic. */
  topics?: { described: string; suits: (topic: TopicTraits) => boolean };
}

const NEEDS_TOPIC = 'Choose a topic for this card.';

const MEDIUM_FIRST = ['medium', 'small', 'large', 'wide'] as const;
const anyTopic = { described: 'any topic', suits: () => true };

export const WIDGET_CATALOG: Record<Widget, WidgetEntry> = {
  progress: {
    shows: "The value for today, or for the goal's period, against the goal. A limit warns as it nears.",
    sizes: CARD_SIZES,
    visuals: ['ring', 'bar', 'number'],
    topics: anyTopic,
  },
  trend: {
    shows: 'Recent days, weeks or months, with the goal as a line or band. Bigger cards reach further back.',
    sizes: MEDIUM_FIRST,
    visuals: ['line', 'bars'],
    topics: anyTopic,
  },
  streak: {
    shows: 'The current and best streak, or the days without for a topic to avoid.',
    sizes: CARD_SIZES,
    visuals: [],
    topics: anyTopic,
  },
  week: {
    shows: 'The seven days of this week, each marked met, missed, rest or not logged.',
    sizes: CARD_SIZES,
    visuals: [],
    topics: anyTopic,
  },
  calendar: {
    shows: 'A heatmap of this month or of the last year.',
    sizes: CARD_SIZES,
    visuals: ['month', 'year'],
    topics: anyTopic,
  },
  projection: {
    shows: 'The way to a goal with a date, and when it will be reached at the present pace.',
    sizes: MEDIUM_FIRST,
    visuals: [],
    topics: { described: 'a topic with a goal by a date', suits: (topic) => Boolean(topic.goal?.by) },
  },
  checklist: {
    shows: "What is done and still to do today, among the topics of this dashboard's other cards.",
    sizes: MEDIUM_FIRST,
    visuals: [],
  },
  heading: {
    shows: 'Its `title`, as a heading over the cards that follow.',
    sizes: ['wide'],
    visuals: [],
  },
};

/** Columns and rows of the grid. A narrower screen cuts the columns down to its own. */
export const SIZE_SPANS: Record<CardSize, { columns: number; rows: number }> = {
  small: { columns: 1, rows: 1 },
  medium: { columns: 2, rows: 1 },
  large: { columns: 2, rows: 2 },
  wide: { columns: 4, rows: 1 },
};

/** The catalog as `get_capabilities` returns it. */
export const CARD_CAPABILITIES = {
  widgets: WIDGETS.map((widget) => {
    const { shows, sizes, visuals, topics } = WIDGET_CATALOG[widget];
    return {
      widget,
      shows,
      takes: topics?.described ?? 'no topic',
      sizes: [...sizes],
      visuals: [...visuals],
    };
  }),
  sizes: CARD_SIZES.map((size) => ({ size, ...SIZE_SPANS[size] })),
  visuals: [...VISUALS],
  themes: [...THEMES],
};

function widgetOfVisual(visual: Visual | undefined): Widget | undefined {
  return visual && WIDGETS.find((widget) => WIDGET_CATALOG[widget].visuals.includes(visual));
}

function suitedWidget(topic: TopicTraits): Widget {
  if (topic.goal?.by) return 'projection';
  if (topic.polarity === 'avoid') return topic.goal ? 'progress' : 'streak';
  if (topic.kind === 'check') return 'week';
  return topic.kind === 'amount' && topic.goal ? 'progress' : 'trend';
}

function suitedVisual(widget: Widget, size: CardSize | undefined, topic: TopicTraits): Visual | undefined {
  const isSummed = topic.kind === 'amount' || topic.kind === 'check';
  switch (widget) {
    case 'progress':
      if (!isSummed || !topic.goal) return 'number';
      return topic.goal.per === 'day' ? 'ring' : 'bar';
    case 'trend':
      return isSummed ? 'bars' : 'line';
    case 'calendar':
      return size === 'wide' ? 'year' : 'month';
    default:
      return undefined;
  }
}

/** Fills in what a request leaves out, and replaces what has stopped suiting the topic. */
export function chooseCard(request: CardRequest, topic?: TopicTraits): CardChoice {
  let widget = request.widget ?? widgetOfVisual(request.visual);
  if (topic && !(widget && WIDGET_CATALOG[widget].topics?.suits(topic))) widget = suitedWidget(topic);
  widget ??= 'heading';

  const { sizes, visuals } = WIDGET_CATALOG[widget];
  const visual =
    visuals.find((each) => each === request.visual) ?? (topic && suitedVisual(widget, request.size, topic));
  const size = sizes.find((each) => each === request.size) ?? (visual === 'year' ? 'wide' : sizes[0]);
  return visual ? { widget, size, visual } : { widget, size };
}

/** What is wrong with a request. Paths are the card's own fields, for the caller to prefix. */
export function cardProblems(request: CardRequest, topic?: TopicTraits): FieldProblem[] {
  const widget = request.widget ?? widgetOfVisual(request.visual);
  if (!widget) {
    const message = 'Give a topicId, or a widget that takes no topic: checklist, heading.';
    return topic ? [] : [{ path: 'topicId', message, plain: NEEDS_TOPIC }];
  }

  const { topics, visuals } = WIDGET_CATALOG[widget];
  const problems: FieldProblem[] = [];
  if (topics && !topic)
    problems.push({ path: 'topicId', message: `A ${widget} card needs a topicId.`, plain: NEEDS_TOPIC });
  if (!topics && topic)
    problems.push({
      path: 'topicId',
      message: `A ${widget} card takes no topicId.`,
      plain: `A ${widget} card has no topic.`,
    });
  if (topics && topic && !topics.suits(topic)) {
    const allowed = WIDGETS.filter((each) => WIDGET_CATALOG[each].topics?.suits(topic)).join(', ');
    const words = withAdvice(
      `A ${widget} card needs ${topics.described}.`,
      `Allowed for this topic: ${allowed}.`,
    );
    problems.push({ path: 'widget', ...words });
  }
  if (request.visual && !visuals.includes(request.visual)) {
    const allowed = visuals.length > 0 ? `Allowed: ${visuals.join(', ')}.` : 'Leave it out.';
    problems.push({
      path: 'visual',
      ...withAdvice(`A ${widget} card has no ${request.visual} visual.`, allowed),
    });
  }
  if (widget === 'heading' && !request.title?.trim()) {
    problems.push({ path: 'title', message: 'A heading needs a title.' });
  }
  return problems;
}
