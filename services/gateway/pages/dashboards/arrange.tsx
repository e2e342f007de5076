import type { VNode } from 'preact';
import { readOverview, type Topic } from '../account-reads.js';
import { callTool, type SignedIn } from '../call-tool.js';
import { asDrawn, requiredText, wasChanged } from '../form-values.js';
import { formText, submit, type FormFailure } from '../form.js';
import { redirectAfterPost } from '../notice-cookie.js';
import { renderPage } from '../render.js';
import { Badge, Card, EmptyState } from '../ui/blocks.js';
import { Choices, NameField, optionsOf, Select } from '../ui/fields.js';
import { ActionButton, Button, Form, LinkButton } from '../ui/form.js';
import { Icon } from '../ui/icon.js';
import { lookInWords, looksFor, lookValue, readLook, SizeField } from './card-fields.js';
import { backTo, readDashboard, type Dashboard } from './reads.js';

const THEMES = [
  { value: 'auto', label: 'Automatic' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

interface Props {
  dashboard: Dashboard;
  topics: Topic[];
  action: string;
  failure?: FormFailure;
}

function CardRow({ dashboard: { cards }, topics, action, index }: Props & { index: number }): VNode | null {
  const [previous, card, next] = [cards[index - 1], cards[index], cards[index + 1]];
  if (!card) return null;
  const topic = topics.find(({ id }) => id === card.topicId);
  const title = card.title ?? lookInWords(card);
  const drawn = { look: topic && lookValue(card), size: card.widget !== 'heading' && card.size, title };
  const move = (direction: 'up' | 'down', cardId?: string, beforeId?: string) => (
    <Form
      action={action}
      values={{ part: 'move', cardId, beforeId }}
      id={`${direction}-${card.id}`}
      inline
      inPlace
    >
      <Button variant="quiet" small aria-label={`Move ${title} ${direction}`} disabled={!cardId || !beforeId}>
        <Icon name={direction} />
      </Button>
    </Form>
  );
  return (
    <li id={`card-${card.id}`} class="card-row">
      <details>
        <summary>
          <bdi class="row-title">{title}</bdi> {card.ownerOnly && <Badge>Only you see it</Badge>}
          <span class="quiet small">{[lookInWords(card), drawn.size].filter(Boolean).join(' · ')}</span>
        </summary>
        <div class="stack">
          <Form action={action} values={{ part: 'card', cardId: card.id, ...asDrawn(drawn) }} inPlace>
            <div class="field-row">
              {topic && <Select name="look" label="Look" options={looksFor([topic])} value={drawn.look} />}
              {drawn.size && <SizeField size={drawn.size} />}
              <NameField name="title" label="Title" value={title} />
            </div>
            <Button small>Save card</Button>
          </Form>
          <div class="actions">
            {card.ownerOnly && topic && !topic.private && (
              <ActionButton
                action={action}
                values={{ part: 'show', cardId: card.id, topicId: topic.id }}
                small
                inPlace
              >
                Show on links and TVs
              </ActionButton>
            )}
            <ActionButton
              action={action}
              values={{ part: 'remove', cardId: card.id }}
              variant="danger"
              small
              inPlace
            >
              Remove card
            </ActionButton>
          </div>
        </div>
      </details>
      <div class="card-moves">
        {move('up', card.id, previous?.id)}
        {move('down', next?.id, card.id)}
      </div>
    </li>
  );
}

function AddCard({ dashboard, topics, action, failure }: Props): VNode {
  const isShown = dashboard.shared || dashboard.tvs.length > 0;
  return (
    <Card title="Add a card" lead={isShown && 'Its link and TVs show it too, unless the topic is private.'}>
      {topics.length > 0 && (
        <Form action={action} values={{ part: 'add' }} failure={failure}>
          <div class="field-row">
            <Select name="topicId" label="Topic" options={optionsOf(topics)} />
            <Select
              name="look"
              label="Look"
              options={[{ value: '', label: 'What suits it' }, ...looksFor(topics)]}
            />
          </div>
          <Button>Add card</Button>
        </Form>
      )}
      <div class="actions">
        <ActionButton action={action} values={{ part: 'add', look: 'checklist' }} small inPlace>
          Add a checklist
        </ActionButton>
        <ActionButton
          action={action}
          values={{ part: 'add', look: 'heading', title: 'New heading' }}
          small
          inPlace
        >
          Add a heading
        </ActionButton>
      </div>
    </Card>
  );
}

function NameAndTheme({ dashboard: { id, name, theme, isHome }, action, failure }: Props): VNode {
  return (
    <Card title="Name and theme">
      <Form action={action} values={{ part: 'details', ...asDrawn({ name, theme }) }} failure={failure}>
        <NameField value={name} />
        <Choices
          name="theme"
          label="Theme on links and TVs"
          hint="Automatic is dark on a TV, and follows the device on a link."
          look="segments"
          options={THEMES}
          value={theme}
        />
        <div class="actions">
          <Button>Save</Button>
          {!isHome && (
            <LinkButton href={`/dashboards/${id}/delete`} variant="danger">
              Delete…
            </LinkButton>
          )}
        </div>
      </Form>
    </Card>
  );
}

export async function showArrange(ctx: SignedIn, failure?: FormFailure): Promise<void> {
  const [{ dashboard }, { active: topics }] = await Promise.all([readDashboard(ctx), readOverview(ctx)]);
  const props = { dashboard, topics, action: `/dashboards/${dashboard.id}/edit` };
  const failureOf = (part: string) => (failure?.values.get('part') === part ? failure : undefined);
  renderPage(
    ctx,
    { title: `Arrange ${dashboard.name}`, back: backTo(dashboard) },
    <div class="two-columns">
      <Card title="Cards">
        {dashboard.cards.length === 0 ? (
          <EmptyState title="No cards yet" say={`Put my water on the ${dashboard.name} dashboard.`} />
        ) : (
          <ol class="rows">
            {dashboard.cards.map((_, index) => (
              <CardRow {...props} index={index} />
            ))}
          </ol>
        )}
      </Card>
      <div class="stack">
        <AddCard {...props} failure={failureOf('add')} />
        <NameAndTheme {...props} failure={failureOf('details')} />
      </div>
    </div>,
  );
}

function changedText(ctx: SignedIn, name: string): string | undefined {
  return wasChanged(ctx, name) ? requiredText(ctx, name) : undefined;
}

/** "This before that", unlike "up by one", comes out the same however often it is sent. */
async function orderAfterMove(ctx: SignedIn, cardId: string): Promise<string[]> {
  const { dashboard } = await readDashboard(ctx);
  const beforeId = requiredText(ctx, 'beforeId');
  const others = dashboard.cards.map(({ id }) => id).filter((id) => id !== cardId);
  return others.flatMap((id) => (id === beforeId ? [cardId, id] : id));
}

/** The arguments for a form's part, and what to say once it is done. */
async function readChange(ctx: SignedIn, part: string | undefined): Promise<[object, string]> {
  const topicId = formText(ctx, 'topicId');
  if (part === 'details')
    return [{ name: changedText(ctx, 'name'), theme: changedText(ctx, 'theme') }, 'Saved.'];
  if (part === 'add') {
    return [
      { addCards: [{ topicId, title: formText(ctx, 'title'), ...readLook(formText(ctx, 'look')) }] },
      'Added the card.',
    ];
  }
  const id = requiredText(ctx, 'cardId');
  if (part === 'move') return [{ order: await orderAfterMove(ctx, id) }, 'Moved the card.'];
  if (part === 'remove') return [{ removeCardIds: [id] }, 'Removed the card.'];
  if (part === 'show') return [{ addCards: [{ id, topicId }] }, 'Links and TVs now show the card.'];
  const card = {
    id,
    ...readLook(changedText(ctx, 'look')),
    size: changedText(ctx, 'size'),
    title: changedText(ctx, 'title'),
  };
  return [{ addCards: [card] }, 'Saved the card.'];
}

export function arrange(ctx: SignedIn): Promise<void> {
  const { dashboardId } = ctx.params;
  const part = formText(ctx, 'part');
  const act = async () => {
    const [changes, text] = await readChange(ctx, part);
    const { changeId } = await callTool(ctx, 'update_dashboard', { dashboardId, ...changes });
    redirectAfterPost(ctx, `/dashboards/${dashboardId}/edit`, { text, changeId });
  };
  const hasFields = part === 'details' || (part === 'add' && formText(ctx, 'topicId'));
  return hasFields ? submit(ctx, act, (failure) => showArrange(ctx, failure)) : act();
}
