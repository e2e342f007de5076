/** The product's own limits, whatever the plan. docs/tracking-rules.md states them. */
export const LIMITS = {
  entriesPerBatch: 50,
  topics: 200,
  dashboards: 30,
  cardsPerDashboard: 40,
  tvs: 20,
  noteCharacters: 2000,
  nameCharacters: 60,
  largestValue: 1e12,
  pauseDays: 366,
  pauses: 1000,
  remindersPerTopic: 6,
  goalChanges: 5000,
  setupBytes: 1024 * 1024,
  undoDays: 30,
  callBytes: 256 * 1024,
  resultTokens: 20_000,
} as const;
