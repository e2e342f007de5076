/** A fault in how Daymark was started. Its message tells the operator what to do, and is printed alone. */
export class SetupError extends Error {}

/** For the operator's terminal. A log gets `describeError`, which leaves the message out. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message.trim() : String(error);
}

export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
