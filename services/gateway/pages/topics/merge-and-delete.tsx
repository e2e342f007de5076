import { LIMITS } from '#shared/contracts/limits.js';
import { unitAfter } from '#shared/domain/unit-words.js';
import { readTopic } from '../account-reads.js';
import { callTool, type SignedIn } from '../call-tool.js';
import { requiredText } from '../form-values.js';
import { submit, type FormFailure } from '../form.js';
import { redirectAfterPost } from '../notice-cookie.js';
import { renderPage } from '../render.js';
import { Actions, Card, EmptyState } from '../ui/blocks.js';
import { Field, Select } from '../ui/fields.js';
import { ActionButton, Button, Form, LinkButton } from '../ui/form.js';
import { readUnitFactor } from './edit.js';

export async function showMerge(ctx: SignedIn, failure?: FormFailure): Promise<void> {
  const { topic, topics } = await readTopic(ctx);
  const alike = topics.filter(
    ({ id, kind, polarity }) => id !== topic.id && kind === topic.kind && polarity === topic.polarity,
  );
  const options = alike.map(({ id, name, unit }) => ({
    value: id,
    label: unit ? `${name} (${unit})` : name,
  }));
  renderPage(
    ctx,
    {
      title: `Merge ${topic.name}`,
      lead: 'Its entries, rest days and cards move to the topic that you choose, which keeps its own name and goal.',
      back: { href: `/topics/${topic.id}/edit`, label: 'Edit' },
      column: true,
    },
    alike.length === 0 ? (
      <EmptyState title="No other topic is of the same kind">
        <p class="quiet">Amounts merge with amounts, readings with readings, and so on.</p>
      </EmptyState>
    ) : (
      <Card>
        <Form action={`/topics/${topic.id}/merge`} failure={failure}>
          <Select
            name="intoTopicId"
            label="Merge into"
            options={[{ value: '', label: 'Choose a topic' }, ...options]}
          />
          {alike.some(({ unit }) => unit !== topic.unit) && (
            <Field
              name="unitFactor"
              label={`How much is 1 ${unitAfter(1, topic.unit ?? 'of this topic')} in that topic’s unit?`}
              hint="Leave it empty if the units are the same or standard. From glasses to ml it might be 250."
              inputMode="decimal"
              autocomplete="off"
            />
          )}
          <Button>Merge</Button>
        </Form>
      </Card>
    ),
  );
}

export function mergeTopic(ctx: SignedIn): Promise<void> {
  const act = async () => {
    const { topic, changeId } = await callTool(ctx, 'merge_topics', {
      fromTopicId: ctx.params.topicId,
      intoTopicId: requiredText(ctx, 'intoTopicId'),
      unitFactor: readUnitFactor(ctx),
    });
    redirectAfterPost(ctx, `/topics/${topic.id}`, { text: `Merged into ${topic.name}.`, changeId });
  };
  return submit(ctx, act, (failure) => showMerge(ctx, failure));
}

export async function showDeleteTopic(ctx: SignedIn): Promise<void> {
  const { topic } = await readTopic(ctx);
  renderPage(
    ctx,
    { title: `Delete ${topic.name}?`, column: true },
    <Card>
      <p>
        All its entries go with it. For {LIMITS.undoDays} days you can undo this from Activity. To stop
        tracking and keep the history, archive it instead.
      </p>
      <Actions>
        <ActionButton action={`/topics/${topic.id}/delete`} variant="danger">
          Delete topic
        </ActionButton>
        <LinkButton href={`/topics/${topic.id}`} variant="quiet">
          Keep it
        </LinkButton>
      </Actions>
    </Card>,
  );
}

export async function deleteTopic(ctx: SignedIn): Promise<void> {
  const { changeId } = await callTool(ctx, 'delete_topic', { topicId: ctx.params.topicId });
  redirectAfterPost(ctx, '/today', { text: 'Deleted the topic.', changeId });
}
