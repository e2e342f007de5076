// Values that have broken other programs, and ways to put them into an otherwise right request.

/** The operand of each planted query operator, by which it would be known in MongoDB's profile. */
export const OPERAND = 'planted-operand';

const OPERATORS = ['$ne', '$gt', '$regex', '$where', '$in', '$set', '$expr'].map((name) => ({
  [name]: OPERAND,
}));

// No HTTPS address is among them: as a client id, the server would go and fetch it.
export const TEXTS = [
  [
    '',
    ' ',
    '\n',
    '\0',
    'a\0b',
    '\ud800',
    '\udc00x',
    '\ufeff',
    '\u202eevil',
    '\u2028',
    '👨‍👩‍👧‍👦',
    'İß',
    '٣',
    '１２',
  ],
  [
    '__proto__',
    'constructor',
    'toString',
    'hasOwnProperty',
    'prototype',
    'undefined',
    'null',
    'NaN',
    'Infinity',
  ],
  [
    '$',
    '$ne',
    '$$ROOT',
    '$&',
    'a.b',
    '.',
    '..',
    '../..',
    '.*',
    '(',
    '[',
    '\\',
    '\\Q',
    '(a+)+$',
    '%',
    '%00',
    '%zz',
  ],
  [
    '<script>',
    '"',
    "'",
    '“”',
    '=1+1',
    '{}',
    '[]',
    '&amp;',
    'a\r\nSet-Cookie: x',
    'a,b;c\td',
    ':',
    '//',
    'x://',
  ],
  [
    '0',
    '-0',
    '-1',
    '1e309',
    '1e-400',
    '0x10',
    '1,5',
    '1.234,5',
    '9'.repeat(400),
    `0.${'0'.repeat(400)}1`,
    '1/0',
  ],
  [
    '0000-00-00',
    '1969-12-31',
    '1970-01-01',
    '2024-02-29',
    '2025-02-29',
    '2199-12-31',
    '9999-12-31',
    '-2026-01-01',
  ],
  [
    '2026-03-08T02:30',
    '2026-01-01T24:00',
    '2026-01-01T23:59:60Z',
    '1970-01-01T00:00+14:00',
    '2026-01-01T00:00+99:99',
  ],
  [
    '25:61',
    '0_0_0',
    '1e308_1e308_1e308',
    'a'.repeat(61),
    'é'.repeat(2001),
    ' '.repeat(5000),
    'a'.repeat(9000),
  ],
].flat();

export const NUMBERS = [
  0,
  -1,
  0.1,
  1e-9,
  1e-7,
  5e-324,
  1 / 3,
  24,
  366,
  1e9,
  1e12,
  -1e12,
  2 ** 53,
  1e21,
  1e308,
];

const SHAPES = [
  null,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  ['a', 'a'],
  [OPERATORS[0]],
  { length: 1e9 },
  { toString: 1 },
  ...['{"__proto__":{"polluted":1}}', '{"constructor":{"prototype":{"polluted":1}}}'].map((json) =>
    JSON.parse(json),
  ),
];

/** Stand for what JSON.stringify cannot write. */
const RAW = {
  '<deep list>': '['.repeat(6000) + ']'.repeat(6000),
  '<deep object>': `${'{"a":'.repeat(2500)}1${'}'.repeat(2500)}`,
  '<overflow>': '1e999',
  '<minus zero>': '-0',
};

export function oddValue(random) {
  return structuredClone(
    random.pick(random.pick([TEXTS, TEXTS, NUMBERS, OPERATORS, SHAPES, Object.keys(RAW)])),
  );
}

export function toJson(value) {
  return JSON.stringify(value).replace(/"(<[a-z ]+>)"/g, (text, name) => RAW[name] ?? text);
}

/** A copy with one value replaced, dropped or added, at any depth. */
export function mutated(random, value) {
  if (typeof value !== 'object' || value === null || random.chance(0.05)) return oddValue(random);
  const entries = Object.entries(value);
  const index = random.between(0, entries.length - 1);
  const isAdded = entries.length === 0 || random.chance(0.1);
  if (isAdded) entries.push([random.pick(TEXTS), oddValue(random)]);
  else if (random.chance(0.1)) entries.splice(index, 1);
  else entries[index] = [entries[index][0], mutated(random, entries[index][1])];
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Counts outcomes, and keeps each case that went wrong. */
export function newTally() {
  const tally = { counts: {}, faults: [] };
  tally.note = (outcome, isFault, describe) => {
    tally.counts[outcome] = (tally.counts[outcome] ?? 0) + 1;
    if (isFault) tally.faults.push(`${outcome}: ${describe().slice(0, 700)}`);
  };
  return tally;
}
