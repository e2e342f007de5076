// Finds what Chromium 68, which televisions from 2020 run, does not support, by MDN's compatibility data.
import { createRequire } from 'node:module';
import { generate, parse, walk } from 'css-tree';
import { transformSync } from 'esbuild';

const require = createRequire(import.meta.url);
const data = require('@mdn/browser-compat-data');
const OLDEST = 68;

/** Unprefixed and with no flag. Partial support counts: MDN marks much that works as partial. */
function isSupported(feature, prefix) {
  return [feature.__compat.support.chrome].flat().some((support) => {
    const added = Number.parseFloat(String(support.version_added).replace('≤', ''));
    const removed = Number.parseFloat(support.version_removed ?? 'Infinity');
    const isPlain = !support.flags && !support.alternative_name && support.prefix === prefix;
    return isPlain && added <= OLDEST && removed > OLDEST;
  });
}

function isNewer(feature, prefix) {
  return feature?.__compat !== undefined && !isSupported(feature, prefix);
}

/** An old browser drops these, and nothing that it shows depends on them. */
const HARMLESS_CSS = new Set(['color-scheme', 'prefers-color-scheme', 'prefers-reduced-motion']);
const NEWER_UNITS = /^([dsl]v(h|w|i|b|min|max)|v[ib]|cq\w+|r?lh|r?cap|r?ic|rch|rex)$/;

function declarationProblems(node, rule) {
  const [, prefix, name] = /^(-webkit-)?(.*)$/.exec(node.property);
  if (HARMLESS_CSS.has(name)) return [];
  const feature = data.css.properties[name];
  const problems = isNewer(feature, prefix) ? [node.property] : [];
  walk(node.value, (part) => {
    if (part.type === 'Identifier' && isNewer(feature?.[part.name])) problems.push(`${name}: ${part.name}`);
  });
  // A gap is old in a grid and new in a flex box.
  if (name.endsWith('gap') && !generate(rule).includes('display:grid'))
    problems.push(`${name} outside a grid`);
  return problems;
}

export function newerCss(source) {
  const { types, selectors, 'at-rules': atRules } = data.css;
  const problems = [];
  walk(parse(source, { parseCustomProperty: true }), function visit(node) {
    const { type, name } = node;
    if (type === 'Declaration' && this.rule) problems.push(...declarationProblems(node, this.rule));
    if (type === 'Function' && [types, types.color, types.gradient].some((each) => isNewer(each[name]))) {
      problems.push(`${name}()`);
    }
    if (type.startsWith('Pseudo') && isNewer(selectors[name])) problems.push(`:${name}`);
    if (type === 'Atrule' && isNewer(atRules[name])) problems.push(`@${name}`);
    if (type === 'Feature' && isNewer(atRules.media[name])) problems.push(name);
    if (type === 'FeatureRange' || type === 'NestingSelector') problems.push(generate(node));
    if (type === 'Dimension' && NEWER_UNITS.test(node.unit)) problems.push(node.unit);
  });
  return [...new Set(problems)].filter((problem) => !HARMLESS_CSS.has(problem));
}

/** With no types to go by, a member is judged on the kinds of object that a page's script handles. */
const RECEIVERS = [
  ...[
    'Array',
    'String',
    'Object',
    'Promise',
    'Map',
    'Set',
    'Number',
    'Date',
    'RegExp',
    'Math',
    'JSON',
    'Intl',
  ].map((name) => data.javascript.builtins[name]),
  ...[
    'Window',
    'Document',
    'Navigator',
    'Location',
    'Node',
    'Element',
    'HTMLElement',
    'DOMTokenList',
    'EventSource',
    'MessageEvent',
    'Response',
    'AbortController',
    'AbortSignal',
    'URL',
    'Crypto',
  ].map((name) => data.api[name]),
];

function isNewerMember(name) {
  const features = RECEIVERS.flatMap((owner) =>
    [name, `${name}_static`].filter((key) => Object.hasOwn(owner, key)).map((key) => owner[key]),
  );
  return features.length > 0 && features.every((feature) => isNewer(feature));
}

/** Checks a bundle: its syntax, its members (`x.name`), and the globals that it calls or reads from. */
export function newerJs(source) {
  const printFor = (target) => transformSync(source, { target, minifyWhitespace: true }).code;
  const problems = printFor(`chrome${OLDEST}`) === printFor('esnext') ? [] : ['newer syntax'];
  for (const [, name] of source.matchAll(/(?<!dataset)\.([a-zA-Z]\w+)/g))
    if (isNewerMember(name)) problems.push(name);
  for (const [, name] of source.matchAll(/(?<![\w.$])([a-zA-Z]\w{2,})[.(]/g)) {
    if (isNewer(data.api[name] ?? data.javascript.builtins[name])) problems.push(name);
  }
  return [...new Set(problems)];
}
