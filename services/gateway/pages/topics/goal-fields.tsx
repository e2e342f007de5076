import type { VNode } from 'preact';
import { WEEKDAYS } from '#shared/domain/day.js';
import type { Topic } from '../account-reads.js';
import type { PageContext } from '../context.js';
import { requiredText, typingOf, wasChanged } from '../form-values.js';
import { formFields, formText } from '../form.js';
import { fieldNumber, keyboardFor, readNumber } from '../typed-amount.js';
import { Choices, Field, Select } from '../ui/fields.js';
import { shortWeekday } from './words.js';

const DIRECTIONS = [
  { value: '', label: 'No goal' },
  { value: 'at_least', label: 'At least' },
  { value: 'at_most', label: 'At most' },
  { value: 'between', label: 'Between' },
];

const TIMINGS = [
  { value: 'day', label: 'Each day' },
  { value: 'week', label: 'Each week' },
  { value: 'month', label: 'Each month' },
  { value: 'year', label: 'Each year' },
  { value: 'date', label: 'By a date' },
];

export type FieldValues = Record<string, string | undefined>;

export function goalValues({ goal }: Topic): FieldValues {
  if (!goal) return {};
  return {
    'goal.direction': goal.direction,
    'goal.target': fieldNumber(goal.target),
    'goal.min': fieldNumber(goal.min),
    'goal.max': fieldNumber(goal.max),
    'goal.per': goal.per ?? 'date',
    'goal.by': goal.by,
    'goal.weekdays': goal.weekdays?.join(' '),
  };
}

/** The styles hide each `for-…` block that the choices so far have no use for, and `readGoal` ignores it. */
export function GoalFields({ values, unit }: { values: FieldValues; unit?: string }): VNode {
  const amount = (name: string, label: string) => (
    <Field
      name={name}
      label={unit ? `${label} (${unit})` : label}
      value={values[name]}
      inputMode={keyboardFor(unit ?? values.unit)}
      autocomplete="off"
    />
  );
  return (
    <>
      <Choices
        name="goal.direction"
        label="Aim for"
        look="segments"
        options={DIRECTIONS}
        value={values['goal.direction'] ?? ''}
      />
      <div class="for-goal stack">
        <div class="field-row">
          <div class="for-target">{amount('goal.target', 'Amount')}</div>
          <div class="for-range">{amount('goal.min', 'From')}</div>
          <div class="for-range">{amount('goal.max', 'Up to')}</div>
          <Select name="goal.per" label="When" options={TIMINGS} value={values['goal.per']} />
          <div class="for-date">
            <Field name="goal.by" label="Date" type="date" value={values['goal.by']} />
          </div>
        </div>
        <div class="for-daily">
          <Choices
            name="goal.weekdays"
            label="Days that count"
            look="segments"
            options={WEEKDAYS.map((value) => ({ value, label: shortWeekday(value) }))}
            value={values['goal.weekdays']?.split(' ') ?? WEEKDAYS}
          />
        </div>
      </div>
    </>
  );
}

/** Bare numbers are in `typedUnit`, and the goal is given in `unit`. */
export function readGoal(
  ctx: PageContext,
  typedUnit: string | undefined,
  unit = typedUnit,
): object | undefined {
  const direction = formText(ctx, 'goal.direction');
  if (!direction) return undefined;
  const amount = (name: string) => readNumber(requiredText(ctx, name), typingOf(ctx, name, typedUnit), unit);
  const per = formText(ctx, 'goal.per');
  const weekdays = formFields(ctx).getAll('goal.weekdays');
  return {
    direction,
    ...(direction === 'between'
      ? { min: amount('goal.min'), max: amount('goal.max') }
      : { target: amount('goal.target') }),
    ...(per === 'date' ? { by: requiredText(ctx, 'goal.by') } : { per }),
    ...(per === 'day' && weekdays.length < WEEKDAYS.length && { weekdays }),
    // A start that is named begins a goal by a date afresh.
    from: wasChanged(ctx, 'goal.from') ? formText(ctx, 'goal.from') : undefined,
  };
}
