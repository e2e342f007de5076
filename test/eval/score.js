// Compares an account's end state with what a scenario expects. Whatever it does not name must be as before.
//
// - `topics`: by starting name, the `fields`, `days`, `rests` and `notes` that differ at the end, or 'gone'.
// - `created`: the same for each new topic, in any order.
// - `dashboards`: by name, old or new, the `cards`, `looks`, `theme`, `shared` and count of `tvs` that differ.
// - `settings`; `asks`, when the reply must be a question; `reply`, a pattern that it must match.
//
// An expected value is itself, a pattern, `between(low, high)`, `oneOf(…)`, `anyOrder(…)`, or an object of these.
import { isDeepStrictEqual } from 'node:util';

export const between = (low, high) =>
  Object.assign((value) => value >= low && value <= high, { text: `${low} to ${high}` });
export const about = (value) => between(value * 0.99, value * 1.01);
export const oneOf = (...choices) =>
  Object.assign((value) => choices.some((choice) => matches(choice, value)), { text: show(choices) });

export const anyOrder = (...items) =>
  Object.assign((list) => isDeepStrictEqual(list.toSorted(), items.toSorted()), {
    text: items.join(' and '),
  });

function show(value) {
  return (
    JSON.stringify(value, (_, inner) => inner?.text ?? (inner instanceof RegExp ? String(inner) : inner)) ??
    'nothing'
  );
}

function matches(expected, value) {
  if (typeof expected === 'function') return expected(value);
  if (expected instanceof RegExp) return expected.test(value ?? '');
  if (typeof expected !== 'object' || Array.isArray(expected)) return isDeepStrictEqual(expected, value);
  return value !== undefined && Object.entries(expected).every(([key, inner]) => matches(inner, value[key]));
}

function differences(label, before, expected, after) {
  return Object.keys({ ...before, ...expected, ...after }).flatMap((key) => {
    const isRight =
      key in expected ? matches(expected[key], after[key]) : isDeepStrictEqual(before[key], after[key]);
    const wanted = key in expected ? expected[key] : before[key];
    return isRight
      ? []
      : [
          {
            key,
            wanted,
            found: after[key],
            text: `${label} ${key}: wanted ${show(wanted)}, found ${show(after[key])}`,
          },
        ];
  });
}

/** A value that is off by a common conversion factor is counted as a slip of unit. */
function kindOf({ key, wanted, found }) {
  if (key === 'unit') return 'wrong unit';
  if (typeof found !== 'number' || found === 0 || wanted === undefined) return 'wrong state';
  const factors = [2.2046, 1.6093, 29.574, 60, 250, 1000];
  const isSlip = factors.some((factor) =>
    [found * factor, found / factor].some((value) =>
      matches(typeof wanted === 'number' ? about(wanted) : wanted, value),
    ),
  );
  return isSlip ? 'wrong unit' : 'wrong state';
}

function topicFaults(before, expected, after) {
  const { name } = after.fields;
  const whole = { rests: before.rests, notes: after.notes };
  const wanted = {
    ...(expected.rests && { rests: expected.rests }),
    ...(expected.notes && { notes: expected.notes }),
  };
  return [
    ...differences(name, before.fields, expected.fields ?? {}, after.fields),
    ...differences(name, before.days, expected.days ?? {}, after.days),
    ...differences(name, whole, wanted, { rests: after.rests, notes: after.notes }),
  ].map((difference) => ({ kind: kindOf(difference), text: difference.text }));
}

function createdFaults(wanted, created) {
  const left = [...created];
  const faults = wanted.flatMap((expected) => {
    // A new topic's other fields are the assistant's to choose, but it gets no goal that nobody set.
    const judged = left.map((topic) => {
      const blank = { fields: { ...topic.fields, goal: undefined }, days: {}, rests: [] };
      return { topic, faults: topicFaults(blank, expected, topic) };
    });
    const [best] = judged.toSorted((a, b) => a.faults.length - b.faults.length);
    if (!best) return [{ kind: 'wrong state', text: `no new topic like ${show(expected.fields)}` }];
    left.splice(left.indexOf(best.topic), 1);
    return best.faults;
  });
  return [
    ...faults,
    ...left.map(({ fields }) => ({
      kind: 'duplicate topic',
      text: `${fields.name} should not have been created`,
    })),
  ];
}

function dashboardFaults(expected, before, after) {
  // Cards come and go with their topics, which are judged by themselves.
  const isActive = ({ topics }, name) =>
    topics.some(({ fields }) => fields.name === name && !fields.archived);
  const lasting = (cards) => cards.filter((name) => isActive(before, name) && isActive(after, name));

  return Object.keys({ ...before.dashboards, ...expected, ...after.dashboards }).flatMap((name) => {
    const [old, wanted, now] = [before.dashboards[name], expected[name], after.dashboards[name]];
    if (!now) return [{ text: `there should be a dashboard ${name}` }];
    if (!old && !wanted) return [{ text: `the dashboard ${name} should not have been created` }];
    // A new one's theme is the assistant's to choose, and looks follow goals, so they count only if named.
    const was = old ? { ...old, cards: lasting(old.cards) } : { ...now, shared: false, tvs: 0 };
    return differences(name, { ...was, looks: now.looks }, wanted ?? {}, {
      ...now,
      cards: lasting(now.cards),
    });
  });
}

/** The faults of a run; none if it is right. Without the assistant's `reply`, only the state is judged. */
export function score(expected, before, after, reply) {
  const faults = [
    ...differences('settings', before.settings, expected.settings ?? {}, after.settings),
    ...dashboardFaults(expected.dashboards ?? {}, before, after),
  ].map(({ text }) => ({ kind: 'wrong state', text }));
  const fault = (text) => faults.push({ kind: 'wrong state', text });

  for (const old of before.topics) {
    const wanted = expected.topics?.[old.fields.name] ?? {};
    const now = after.topics.find(({ fields }) => fields.id === old.fields.id);
    if (now && wanted !== 'gone') faults.push(...topicFaults(old, wanted, now));
    else if (now || wanted !== 'gone') fault(`${old.fields.name} should ${now ? '' : 'not '}be gone`);
  }
  const created = after.topics.filter(
    ({ fields }) => !before.topics.some((old) => old.fields.id === fields.id),
  );
  faults.push(...createdFaults(expected.created ?? [], created));

  if (reply !== undefined && expected.asks && !reply.includes('?')) fault('it should have asked first');
  if (reply !== undefined && expected.reply && !expected.reply.test(reply))
    fault(`the reply should match ${expected.reply}`);
  return faults;
}
