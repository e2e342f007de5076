import { LIMITS } from '#shared/contracts/limits.js';
import { readTopic } from '../account-reads.js';
import { callTool, type SignedIn } from '../call-tool.js';
import { confirmDelete } from '../confirm-delete.js';
import { requiredText } from '../form-values.js';
import { submit, type FormFailure } from '../form.js';
import { redirectAfterPost } from '../notice-cookie.js';
import { renderPage } from '../render.js';
import { Card, EmptyState } from '../ui/blocks.js';
import { Select } from '../ui/fields.js';
import { Button, Form } from '../ui/form.js';
import { readUnitFactor, UnitFactorField } from './topic-fields.js';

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
            <UnitFactorField unit={topic.unit} into="that topic’s unit" />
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
  confirmDelete(
    ctx,
    { ...topic, kind: 'topic' },
    `All its entries go with it. For ${LIMITS.undoDays} days you can undo this from Activity. To stop tracking and keep the history, archive it instead.`,
  );
}

export async function deleteTopic(ctx: SignedIn): Promise<void> {
  const { changeId } = await callTool(ctx, 'delete_topic', { topicId: ctx.params.topicId });
  redirectAfterPost(ctx, '/today', { text: 'Deleted the topic.', changeId });
}
