// The fields that the forms for a new topic and for a changed one have in common.
import type { VNode } from 'preact';
import { isSummed, type Scale } from '#shared/domain/topic.js';
import { unitAfter } from '#shared/domain/unit-words.js';
import type { Topic } from '../account-reads.js';
import type { PageContext } from '../context.js';
import { requiredText, typingOf } from '../form-values.js';
import { formText } from '../form.js';
import { readNumber } from '../typed-amount.js';
import { Checkbox, Field } from '../ui/fields.js';
import type { FieldValues } from './goal-fields.js';

const COMMON_UNITS = 'ml,l,fl oz,g,kg,lb,km,mi,min,kcal,steps,pages,USD,EUR'.split(',');

interface Props {
  values: FieldValues;
}

export function UnitField({ values }: Props): VNode {
  return (
    <>
      <Field
        name="unit"
        label="Unit"
        value={values.unit}
        list="units"
        autocomplete="off"
        autocapitalize="off"
        hint="Such as ml, km, pages or USD. For time, use min."
      />
      <datalist id="units">
        {COMMON_UNITS.map((unit) => (
          <option value={unit} />
        ))}
      </datalist>
    </>
  );
}

export function UnitFactorField({ unit, into }: { unit?: string; into: string }): VNode {
  return (
    <Field
      name="unitFactor"
      label={`How much is 1 ${unitAfter(1, unit ?? 'of this topic')} in ${into}?`}
      hint="Leave it empty between standard units, such as ml and l. From glasses to ml it might be 250."
      inputMode="decimal"
      autocomplete="off"
    />
  );
}

export function readUnitFactor(ctx: PageContext): number | undefined {
  const typed = formText(ctx, 'unitFactor');
  return typed === undefined ? undefined : readNumber(typed, typingOf(ctx, 'unitFactor'));
}

/** What only some kinds have. With no `kind`, all are drawn, and the styles show those of the chosen one. */
export function KindFields({ values, kind }: Props & { kind?: Topic['kind'] }): VNode {
  return (
    <>
      {(!kind || kind === 'rating') && (
        <div class="for-scale field-row">
          <Field
            name="scale.min"
            label="Lowest score"
            value={values['scale.min'] ?? '1'}
            inputMode="decimal"
          />
          <Field
            name="scale.max"
            label="Highest score"
            value={values['scale.max'] ?? '5'}
            inputMode="decimal"
          />
        </div>
      )}
      {(!kind || isSummed(kind)) && (
        <div class="for-sums">
          <Checkbox
            name="avoid"
            label="I want to avoid this"
            hint="A day with no entry counts as a success."
            checked={Boolean(values.avoid)}
          />
        </div>
      )}
    </>
  );
}

export function readScale(ctx: PageContext): Scale {
  const end = (name: string) => readNumber(requiredText(ctx, name), typingOf(ctx, name));
  return { min: end('scale.min'), max: end('scale.max') };
}

export function PrivateField({ values }: Props): VNode {
  return (
    <Checkbox
      name="private"
      label="Keep it private"
      hint="It stays off shared links, TVs and mail."
      checked={Boolean(values.private)}
    />
  );
}

export function GroupAndStartFields({ values, topics }: Props & { topics: Topic[] }): VNode {
  return (
    <div class="field-row">
      <Field
        name="group"
        label="Group"
        value={values.group}
        list="groups"
        autocomplete="off"
        hint="A heading on Today."
      />
      <datalist id="groups">
        {[...new Set(topics.flatMap(({ group }) => group ?? []))].map((group) => (
          <option value={group} />
        ))}
      </datalist>
      <Field
        name="startDay"
        label="Start date"
        type="date"
        value={values.startDay}
        hint="For something you avoid, the day you quit."
      />
    </div>
  );
}
