import type { VNode } from 'preact';
import { badField } from '#shared/contracts/refusal.js';
import { readTopic, type TopicOverview } from '../account-reads.js';
import { callTool, type SignedIn } from '../call-tool.js';
import { asDrawn, isTicked, requiredText, wasChanged } from '../form-values.js';
import { formText, submit, type FormFailure } from '../form.js';
import { redirectAfterPost } from '../notice-cookie.js';
import { renderPage } from '../render.js';
import { fieldNumber } from '../typed-amount.js';
import { Card, List, Notice, Row } from '../ui/blocks.js';
import { Field, NameField } from '../ui/fields.js';
import { ActionButton, Button, Form, LinkButton } from '../ui/form.js';
import { GoalFields, goalValues, readGoal } from './goal-fields.js';
import {
  GroupAndStartFields,
  KindFields,
  PrivateField,
  readScale,
  readUnitFactor,
  UnitFactorField,
  UnitField,
} from './topic-fields.js';
import { dayInWords, goalInWords } from './words.js';

type SectionProps = TopicOverview & { action: string; failure?: FormFailure };

function Details({ topic, topics, action, failure }: SectionProps): VNode {
  const values = {
    name: topic.name,
    group: topic.group,
    startDay: topic.startDay,
    private: topic.private ? 'on' : undefined,
    avoid: topic.polarity === 'avoid' ? 'on' : undefined,
    'scale.min': fieldNumber(topic.scale?.min),
    'scale.max': fieldNumber(topic.scale?.max),
  };
  return (
    <Card title="Details">
      <Form action={action} failure={failure} values={{ part: 'details', ...asDrawn(values) }}>
        <NameField value={topic.name} />
        <GroupAndStartFields values={values} topics={topics} />
        <KindFields values={values} kind={topic.kind} />
        <PrivateField values={values} />
        <Button>Save details</Button>
      </Form>
    </Card>
  );
}

function Goal({ topic, calendar, today, action, failure }: SectionProps): VNode {
  const { nextGoal } = topic;
  return (
    <Card title="Goal" id="goal" lead="Earlier days keep the goal that they had.">
      {nextGoal && (
        <Notice>
          From {dayInWords(nextGoal.from, calendar.today)} the goal is{' '}
          {goalInWords(nextGoal, topic, calendar.today)}. A goal that starts sooner replaces it.
        </Notice>
      )}
      <Form
        action={action}
        failure={failure}
        values={{ part: 'goal', shownUnit: topic.unit, ...asDrawn({ 'goal.from': today }) }}
      >
        <GoalFields values={goalValues(topic)} unit={topic.unit} />
        {topic.goal && (
          <div class="for-goal">
            <Field name="goal.from" label="Starting" type="date" value={today} />
          </div>
        )}
        <Button>Save goal</Button>
      </Form>
    </Card>
  );
}

function Unit({ topic, action, failure }: SectionProps): VNode {
  return (
    <Card title="Unit" lead="All past entries and goals are converted.">
      <Form action={action} failure={failure} values={{ part: 'unit' }}>
        <UnitField values={{ unit: topic.unit }} />
        <UnitFactorField unit={topic.unit} into="the new unit" />
        <Button>Change unit</Button>
      </Form>
    </Card>
  );
}

function Endings({ topic, action }: SectionProps): VNode {
  return (
    <Card title="Merge, archive or delete">
      <List>
        <Row title="Merge" detail="Move all its history into a topic that tracks the same thing.">
          <LinkButton href={`/topics/${topic.id}/merge`} variant="secondary" small>
            Merge…
          </LinkButton>
        </Row>
        {!topic.archived && (
          <Row title="Archive" detail="Stop tracking it, and keep its history.">
            <ActionButton action={action} values={{ part: 'archive' }} small>
              Archive
            </ActionButton>
          </Row>
        )}
        <Row title="Delete" detail="Remove it with all its entries.">
          <LinkButton href={`/topics/${topic.id}/delete`} variant="danger" small>
            Delete…
          </LinkButton>
        </Row>
      </List>
    </Card>
  );
}

export async function showEditTopic(ctx: SignedIn, failure?: FormFailure): Promise<void> {
  const overview = await readTopic(ctx);
  const { topic } = overview;
  const failedPart = failure?.values.get('part');
  const propsOf = (part: string) => ({
    ...overview,
    action: `/topics/${topic.id}/edit`,
    failure: part === failedPart ? failure : undefined,
  });
  renderPage(
    ctx,
    { title: `Edit ${topic.name}`, back: { href: `/topics/${topic.id}`, label: topic.name }, column: true },
    <>
      <Goal {...propsOf('goal')} />
      <Details {...propsOf('details')} />
      {(topic.kind === 'amount' || topic.kind === 'reading') && <Unit {...propsOf('unit')} />}
      <Endings {...propsOf('endings')} />
    </>,
  );
}

function readDetails(ctx: SignedIn): object {
  return {
    ...(wasChanged(ctx, 'name') && { name: requiredText(ctx, 'name') }),
    ...(wasChanged(ctx, 'group') && { group: formText(ctx, 'group') ?? '' }),
    ...(wasChanged(ctx, 'startDay') && { startDay: requiredText(ctx, 'startDay') }),
    ...(wasChanged(ctx, 'private') && { private: isTicked(ctx, 'private') }),
    ...(wasChanged(ctx, 'avoid') && { polarity: isTicked(ctx, 'avoid') ? 'avoid' : 'build' }),
    ...((wasChanged(ctx, 'scale.min') || wasChanged(ctx, 'scale.max')) && { scale: readScale(ctx) }),
  };
}

async function readGoalChange(ctx: SignedIn): Promise<object> {
  const { topic } = await readTopic(ctx);
  if (formText(ctx, 'shownUnit') !== topic.unit) {
    throw badField('goal.direction', `The unit is now ${topic.unit}. Check the amounts, and save again.`);
  }
  const goal = readGoal(ctx, topic.unit);
  return goal ? { goal } : { removeGoal: true };
}

async function update(ctx: SignedIn, changes: object, done: (name: string) => string): Promise<void> {
  const { topicId } = ctx.params;
  if (Object.keys(changes).length === 0)
    return redirectAfterPost(ctx, `/topics/${topicId}`, 'Nothing to change.');
  const { topic, changeId } = await callTool(ctx, 'update_topic', { topicId, ...changes });
  redirectAfterPost(ctx, `/topics/${topic.id}`, { text: done(topic.name), changeId });
}

export async function editTopic(ctx: SignedIn): Promise<void> {
  const part = formText(ctx, 'part');
  if (part === 'archive') return update(ctx, { archived: true }, (name) => `Archived ${name}.`);
  if (part === 'restore') return update(ctx, { archived: false }, (name) => `Tracking ${name} again.`);

  const act = async () => {
    if (part === 'goal') return update(ctx, await readGoalChange(ctx), () => 'Saved the goal.');
    if (part !== 'unit') return update(ctx, readDetails(ctx), (name) => `Saved ${name}.`);
    const unit = requiredText(ctx, 'unit');
    return update(ctx, { unit, unitFactor: readUnitFactor(ctx) }, (name) => `${name} is now in ${unit}.`);
  };
  return submit(ctx, act, (failure) => showEditTopic(ctx, failure));
}
