// The rate limit lets a minute's calls arrive in one instant. They then wait for each other, and nobody else does.
import type { Middleware } from 'koa';
import { createAccountTurns } from '#shared/platform/account-turns.js';
import { unavailable } from '#shared/platform/failures.js';
import { whileMongoAnswers } from '#shared/platform/stalls.js';
import type { BearerState } from '../http/bearer.js';

const AT_ONCE = 4;
const SMALL_BODY_BYTES = 4096;

const calls = createAccountTurns(AT_ONCE);
const largeBodies = createAccountTurns(AT_ONCE);

/** In an outage the whole line is refused at once, instead of each call failing in its turn. */
export function inCallTurn<Result>(accountId: string, call: () => Promise<Result>): Promise<Result> {
  return whileMongoAnswers((wait) =>
    calls(accountId, () => (wait.isGivenUp ? Promise.reject(unavailable()) : call())),
  );
}

/** A large call waits unread, since parsed JSON can take twenty times its size in memory. */
export const largeCallsInTurn: Middleware<BearerState> = (ctx, next) => {
  if (ctx.request.length <= SMALL_BODY_BYTES) return next();
  return largeBodies(ctx.state.bearer.accountId, async () => {
    if (ctx.req.destroyed) ctx.respond = false;
    else await next();
  });
};
