import type { VNode } from 'preact';
import { badField } from '#shared/contracts/refusal.js';
import type { PlannedPause } from '#shared/contracts/tracking-api.js';
import { readOverview, type Overview } from '../account-reads.js';
import { callTool, webCaller, type SignedIn } from '../call-tool.js';
import { gatewayOf } from '../context.js';
import { queryText, requiredText, returnPath } from '../form-values.js';
import { formFields, formText, submit, type FormFailure } from '../form.js';
import { redirectAfterPost } from '../notice-cookie.js';
import { renderPage } from '../render.js';
import { Card, List, Row } from '../ui/blocks.js';
import { Choices, Field, optionsOf, Select } from '../ui/fields.js';
import { Button, Form } from '../ui/form.js';
import { capitalized, dayInWords } from './words.js';

const WHICH = [
  { value: 'all', label: 'All topics' },
  { value: 'some', label: 'Only some' },
];

function DayRangeFields({ today }: { today: string }): VNode {
  return (
    <div class="field-row">
      <Field name="from" label="First day" type="date" value={today} required />
      <Field name="to" label="Last day" type="date" value={today} required />
    </div>
  );
}

function PauseRow({
  pause,
  overview: { topics, calendar },
}: {
  pause: PlannedPause;
  overview: Overview;
}): VNode {
  const days = [...new Set([pause.from, pause.to])]
    .map((day) => dayInWords(day, calendar.today))
    .join(' to ');
  const names = topics.filter(({ id }) => pause.topicIds.includes(id)).map(({ name }) => name);
  const covered = names.length === topics.length ? 'All topics' : names.join(', ');
  return <Row title={capitalized(days)} detail={[covered, pause.reason].filter(Boolean).join(' · ')} />;
}

export async function showPause(ctx: SignedIn, failure?: FormFailure): Promise<void> {
  const overview = await readOverview(ctx);
  const pauses = await gatewayOf(ctx).tracking.recentPauses({ caller: await webCaller(ctx) });
  const options = optionsOf(overview.active);
  const chosen = options.find(({ value }) => value === queryText(ctx, 'topic'))?.value;
  const isResuming = failure?.values.has('topicId');
  renderPage(
    ctx,
    {
      title: 'Rest days',
      lead: 'A skipped or paused day neither lengthens nor breaks a streak. What you log on it still counts. A weekly or longer target shrinks to the days that are left, and limits stay.',
      back: { href: '/today', label: 'Today' },
      column: true,
    },
    <>
      <Card title="Pause days">
        <Form action="/pause" failure={isResuming ? undefined : failure}>
          <DayRangeFields today={overview.today} />
          <Choices name="which" label="For" look="chips" options={WHICH} value={chosen ? 'some' : 'all'} />
          <div class="for-some">
            <Choices
              name="topicIds"
              label="Topics"
              look="chips"
              options={options}
              value={chosen ? [chosen] : []}
            />
          </div>
          <Field name="reason" label="Reason (optional)" autocomplete="off" />
          <Button>Pause</Button>
        </Form>
      </Card>
      {pauses.length > 0 && (
        <Card title="Recent and planned pauses">
          <List>
            {pauses.map((pause) => (
              <PauseRow pause={pause} overview={overview} />
            ))}
          </List>
        </Card>
      )}
      <Card title="Count days again" lead="Ends skips and pauses on these days, which can break a streak.">
        <Form action="/pause/end" failure={isResuming ? failure : undefined}>
          <DayRangeFields today={overview.today} />
          <Select
            name="topicId"
            label="For"
            options={[{ value: '', label: 'All topics' }, ...options]}
            value={chosen}
          />
          <Button variant="secondary">Count again</Button>
        </Form>
      </Card>
    </>,
  );
}

export function pauseDays(ctx: SignedIn): Promise<void> {
  const act = async () => {
    const topicIds = formText(ctx, 'which') === 'some' ? formFields(ctx).getAll('topicIds') : undefined;
    if (topicIds?.length === 0) throw badField('which', 'Choose at least one topic.');
    const days = { from: requiredText(ctx, 'from'), to: requiredText(ctx, 'to') };
    const { message, changeId } = await callTool(ctx, 'pause_days', {
      ...days,
      topicIds,
      reason: formText(ctx, 'reason'),
    });
    redirectAfterPost(ctx, '/pause', { text: message, changeId });
  };
  return submit(ctx, act, (failure) => showPause(ctx, failure));
}

export function countDaysAgain(ctx: SignedIn): Promise<void> {
  const act = async () => {
    const days = { from: requiredText(ctx, 'from'), to: formText(ctx, 'to') };
    const { message, changeId } = await callTool(ctx, 'unskip_day', {
      ...days,
      topicId: formText(ctx, 'topicId'),
    });
    redirectAfterPost(ctx, returnPath(ctx, '/pause'), { text: message, changeId });
  };
  return submit(ctx, act, (failure) => showPause(ctx, failure));
}

export async function skipDay(ctx: SignedIn): Promise<void> {
  const { topicId } = ctx.params;
  const { message, changeId } = await callTool(ctx, 'skip_day', { topicId, day: requiredText(ctx, 'day') });
  redirectAfterPost(ctx, `/topics/${topicId}`, { text: message, changeId });
}
