/** The ledger moved on under a call, which starts again from a fresh read. */
export class Overtaken extends Error {}

/** A call needs summaries that must first be rebuilt from their entries. */
export class SummariesLost extends Error {
  /** Each topic's id, with the version of its summary that was found wanting. */
  readonly versions: Map<string, string | undefined>;

  constructor(versions: Map<string, string | undefined>) {
    super('Summaries must be rebuilt.');
    this.versions = versions;
  }
}
