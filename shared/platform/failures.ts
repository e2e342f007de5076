import mongoose from 'mongoose';
import type { Logger } from 'pino';
import { Refusal } from '#shared/contracts/refusal.js';

const { mongo } = mongoose;

// Server codes for an election, a shutdown or a time-out.
const PASSING_CODES = new Set([6, 7, 50, 64, 89, 91, 133, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436]);

function isStoreOutage(error: unknown): boolean {
  if (error instanceof mongo.MongoServerError) return PASSING_CODES.has(Number(error.code));
  return (
    error instanceof mongo.MongoNetworkError ||
    error instanceof mongo.MongoSystemError ||
    error instanceof mongo.MongoOperationTimeoutError ||
    error instanceof mongo.MongoTopologyClosedError ||
    (error instanceof Error && error.name === 'MongoWaitQueueTimeoutError') ||
    error instanceof mongo.MongoNotConnectedError ||
    error instanceof mongoose.Error.MongooseServerSelectionError
  );
}

export function unavailable(): Refusal {
  return new Refusal(
    'unavailable',
    'Daymark cannot reach its storage just now. Send the same call again shortly.',
  );
}

/** What a caller may be told of any error. The rest goes to the log. */
export function toRefusal(error: unknown, log: Logger, requestId: string): Refusal {
  if (error instanceof Refusal) return error;
  log.error({ err: error, requestId }, 'request failed');
  if (isStoreOutage(error)) return unavailable();
  return new Refusal('internal', `Something went wrong inside Daymark (request ${requestId}).`);
}
