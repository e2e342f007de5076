// Tools word their messages for a model, with ids, field names and other tools to call. People get the same
// facts without those.
import type { FieldProblem, RefusalData } from '#shared/contracts/refusal.js';
import { TOOL_NAMES, TOOLS } from '#shared/tools/catalog.js';

/** In order. A person's own text is out of reach here: it stands as “0”, “1” and so on. */
const REWRITES: [RegExp, string][] = [
  [/ \(id \w+, archived[^)]*\)/, ' among your archived ones'],
  [/ \(id \w+\)/g, ''],
  [/^No (topic|entry|dashboard) .*has this id.*/s, 'That $1 is no longer there.'],
  [/^(This dashboard has no card|No TV) with this id.*/, 'That is no longer on this dashboard.'],
  [/^No change of the last (\d+) days.*/s, 'Only changes of the last $1 days can be undone.'],
  [/^Required: how many (“\d+”) one (“\d+”) is.*/, 'Say how many $1 one $2 is.'],
  [/^Required\. Send .*/, 'Fill this in.'],
  [/^Must be one of: .*/, 'Choose one of the options.'],
  [/^Must be an IANA zone.*/, 'Choose a zone from the list.'],
  [/^At least 1 in the list\./, 'Choose at least one.'],
  [/^Use (a real date|today, yesterday).*/, 'Choose a date from 1970 on.'],
  [/^Must be more than scale\.min\./, 'Must be more than the lowest score.'],
  [/^Must not be less than min\./, 'Must not be less than the lower amount.'],
  [/^Must not be before from\b.*/, 'Must not be before the first day.'],
  [/^A topic to avoid can only have .*/, 'Something that you avoid can only have an “At most” goal.'],
  [/^A rating takes a per goal.*/, 'A rating’s goal is for each day, week, month or year.'],
  [/^Durations are always min.*/, 'Time is kept in min, and shown as hours and minutes.'],
  [/^(“\d+” is archived)[.:].*/, '$1. Restore it first.'],
  [/ Allowed for this topic:.*| Allowed:.*| Leave it out\./, ''],
  [/a topic whose goal has a `by` date/, 'a topic with a goal by a date'],
  [/^A (\w+) card needs a topicId\./, 'Choose a topic for this card.'],
  [/Send the same call again/, 'Try again'],
  [/Unskip old ones/, 'End old ones'],
];

// Listed, not guessed from their shape: units such as mmHg look just like a field's name.
const FIELD_NAMES = Object.values(TOOLS)
  .flatMap(({ input, output }) => [...Object.keys(input.shape), ...Object.keys(output.shape)])
  .filter((name) => /[A-Z]/.test(name));
const ID = '[a-z]{1,2}_[a-z0-9]{6,}';
const MACHINE_WORD = new RegExp(
  `\\b(${[...TOOL_NAMES, ...FIELD_NAMES, 'at_least', 'at_most', ID].join('|')})\\b`,
);

/** Where a form has other fields than the tool has arguments. */
const FORM_FIELDS: Record<string, string> = {
  at: 'day',
  scale: 'scale.max',
  polarity: 'avoid',
};

export function inPlainWords(message: string): string {
  const quotes: string[] = [];
  const bare = message.replace(/“[^”]*”/g, (text) => `“${quotes.push(text) - 1}”`);
  const rewritten = REWRITES.reduce((text, [pattern, words]) => text.replace(pattern, words), bare);
  const sentences = rewritten.split(/(?<=\.) /).filter((sentence) => !MACHINE_WORD.test(sentence));
  const plain = sentences.join(' ').replace(/“(\d+)”/g, (_, index: string) => quotes[Number(index)] ?? '');
  return plain || 'That cannot be used here.';
}

function plainProblem({ path, message }: FieldProblem): FieldProblem {
  const field = path.replace(/^(addCards|cards)\.\d+\./, '').replace(/\.\d+$/, '');
  return { path: FORM_FIELDS[field] ?? field, message: inPlainWords(message) };
}

export function plainRefusal(refusal: RefusalData): RefusalData {
  const fields = refusal.fields.map(plainProblem);
  return {
    ...refusal,
    message: fields.length > 0 ? 'Nothing was changed.' : inPlainWords(refusal.message),
    fields,
  };
}
