import type { Middleware, ParameterizedContext } from 'koa';
import { unavailable } from '#shared/platform/failures.js';
import { whileMongoAnswers } from '#shared/platform/stalls.js';

/** Answers for all that is mounted after it as soon as MongoDB stalls. The route itself runs on, unheard. */
export const refuseWhileStalled: Middleware = (_ctx, next) => whileMongoAnswers(next);

/** Between a read and a write: a caller who was told to try again must find nothing changed or used up. */
export function stopIfRefused(ctx: Pick<ParameterizedContext, 'headerSent'> | undefined): void {
  if (ctx?.headerSent) throw unavailable();
}
