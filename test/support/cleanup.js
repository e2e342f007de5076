const steps = [];

export function afterRun(step) {
  steps.push(step);
}

/** Ends all that the harness started, the newest first. Mocha calls it; a script calls it itself. */
export async function cleanUp() {
  while (steps.length > 0) await steps.pop()();
}
