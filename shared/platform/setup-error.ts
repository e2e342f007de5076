/** A fault in how Daymark was started. Its message tells the operator what to do, and is printed alone. */
export class SetupError extends Error {}
