// The import rules of the architecture. They judge the file that an import leads to, however it is spelt.
import path from 'node:path';

const isIndex = (file) => /^services\/[^/]+\/index\.js$/.test(file);
const isModel = (file) => /^services\/.*[/-]model\.js$/.test(file);
const isStore = (file) => /[/-]store\.ts$/.test(file);
const serviceOf = (file) => /^services\/([^/]+)/.exec(file)?.[1];

function violation(from, to) {
  const [own, other] = [serviceOf(from), serviceOf(to)];
  if (from.startsWith('test/')) return undefined;
  if (to.startsWith('test/')) return 'The product imports nothing from test.';
  if (to.startsWith('infra/') && !from.startsWith('infra/')) return 'Only infra imports infra.';
  if (other && from.startsWith('shared/')) return 'shared imports no service.';
  if (other && other !== own) {
    if (own && own !== 'worker') return `${own} imports no other service: use a contract in shared.`;
    if (!isIndex(to)) return "The worker and infra import only a service's index.";
  }
  if (isModel(to) && !isStore(from)) return 'Only a store (store.ts or *-store.ts) imports a model.';
  return undefined;
}

/** The file that an import names, from the project's root, or nothing for a package. */
function targetOf(from, specifier) {
  if (specifier.startsWith('#')) return path.posix.normalize(specifier.slice(1));
  if (specifier.startsWith('.')) return path.posix.join(path.posix.dirname(from), specifier);
  return undefined;
}

const boundaries = {
  create(context) {
    const from = path.relative(context.cwd, context.filename);
    function check({ source }) {
      const to = typeof source?.value === 'string' && targetOf(from, source.value);
      const message = to && violation(from, to);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

export default { meta: { name: 'daymark' }, rules: { boundaries } };
