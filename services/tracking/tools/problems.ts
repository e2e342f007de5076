import { badFields, type FieldProblem, type RefusalCode } from '#shared/contracts/refusal.js';

/** Gathers what is wrong with a call, so that the caller hears of every bad field at once. */
export interface Problems {
  add(path: string, message: string, code?: RefusalCode): undefined;
  /** The same list, for the fields of a nested object. */
  under(prefix: string): Problems;
  throwIfAny(): void;
}

export function newProblems(): Problems {
  const fields: FieldProblem[] = [];
  const codes = new Set<RefusalCode>();
  const at = (prefix: string): Problems => ({
    add(path, message, code = 'invalid_input') {
      // A long list, such as the account's topics, is given once.
      const same = message.length > 200 ? fields.find((field) => field.message === message) : undefined;
      fields.push({ path: prefix + path, message: same ? `As for ${same.path}.` : message });
      codes.add(code);
    },
    under: (inner) => at(`${prefix}${inner}.`),
    throwIfAny() {
      if (fields.length > 0) throw badFields(fields, codes.size === 1 ? [...codes][0] : 'invalid_input');
    },
  });
  return at('');
}
