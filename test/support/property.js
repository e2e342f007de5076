import fc from 'fast-check';

/** `forAll(...arbitraries, check)`, with the same cases on every run. */
export function forAll(...parts) {
  const check = parts.pop();
  fc.assert(
    fc.property(...parts, (...values) => void check(...values)),
    { seed: 1, numRuns: 300 },
  );
}
