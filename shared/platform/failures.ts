import mongoose from 'mongoose';
import type { Logger } from 'pino';
import { Refusal } from '#shared/contracts/refusal.js';

const { mongo } = mongoose;

// Server codes for an election, a shutdown, a time-out or data on its way between shards, and for a cursor
// that one of those has ended.
const PASSING_CODES = new Set([
  6, 7, 43, 50, 63, 64, 89, 91, 133, 134, 150, 175, 189, 262, 9001, 10107, 11600, 11602, 13388, 13435, 13436,
]);
/** How a server marks a passing failure whatever its code, such as a request that it shed under load. */
const PASSING_LABELS = [
  mongo.MongoErrorLabel.SystemOverloadedError,
  mongo.MongoErrorLabel.RetryableWriteError,
];

function isStoreOutage(error: unknown): boolean {
  // A bulk write reports every failure as the server's, a broken connection too.
  if (error instanceof mongo.MongoBulkWriteError && error.errorResponse instanceof Error)
    return isStoreOutage(error.errorResponse);
  if (error instanceof mongo.MongoServerError)
    return (
      PASSING_CODES.has(Number(error.code)) || PASSING_LABELS.some((label) => error.hasErrorLabel(label))
    );
  return (
    error instanceof mongo.MongoNetworkError ||
    error instanceof mongo.MongoSystemError ||
    error instanceof mongo.MongoOperationTimeoutError ||
    error instanceof mongo.MongoTopologyClosedError ||
    error instanceof mongo.MongoServerClosedError ||
    (error instanceof Error && ['MongoWaitQueueTimeoutError', 'MongoPoolClosedError'].includes(error.name)) ||
    error instanceof mongo.MongoNotConnectedError ||
    error instanceof mongoose.Error.MongooseServerSelectionError
  );
}

export const SEND_AGAIN = 'Try again shortly.';

export function unavailable(): Refusal {
  return new Refusal('unavailable', `Daymark cannot reach its storage just now. ${SEND_AGAIN}`);
}

/** What a caller may be told of any error. The rest goes to the log. */
export function toRefusal(error: unknown, log: Logger, requestId: string): Refusal {
  if (error instanceof Refusal) return error;
  log.error({ err: error, requestId }, 'request failed');
  if (isStoreOutage(error)) return unavailable();
  return new Refusal('internal', `Something went wrong inside Daymark (request ${requestId}).`);
}
