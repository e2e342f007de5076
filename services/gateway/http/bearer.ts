import type { Middleware } from 'koa';
import type { Caller, Scope } from '#shared/contracts/caller.js';
import type { Config } from '#shared/platform/config.js';
import { whileMongoAnswers } from '#shared/platform/stalls.js';
import { bearerChallenge } from '../accounts/bearer-challenge.js';
import type { Bearer } from '../accounts/credentials.js';
import type { Gateway, RequestState } from '../gateway.js';

export interface BearerState extends RequestState {
  bearer: Bearer;
}

export function requireBearer({ config, credentials }: Gateway): Middleware<BearerState> {
  return async (ctx, next) => {
    const token = /^Bearer +(\S+)$/i.exec(ctx.get('Authorization'))?.[1];
    const bearer =
      token === undefined ? undefined : await whileMongoAnswers(() => credentials.verifyBearer(token));
    if (bearer) {
      ctx.state.bearer = bearer;
      return next();
    }
    ctx.status = 401;
    ctx.set(
      'WWW-Authenticate',
      bearerChallenge(config, { host: ctx.host, error: token === undefined ? undefined : 'invalid_token' }),
    );
    const message =
      token === undefined
        ? 'Send a token in the Authorization header, after "Bearer".'
        : 'The token is unknown, expired or revoked.';
    ctx.body = { error: { code: 'unauthorized', message, fields: [] } };
  };
}

export function callerOf(
  { bearer, requestId }: BearerState,
  door: Caller['door'],
  idempotencyKey?: string,
): Caller {
  const { accountId, scopes, limits, client, isChatGpt } = bearer;
  return { accountId, scopes, limits, client, isChatGpt, door, idempotencyKey, requestId };
}

/** Asks for what is held as well, so that stepping up loses nothing. */
export function stepUpChallenge(config: Config, bearer: Bearer, scope: Scope): string {
  return bearerChallenge(config, {
    error: 'insufficient_scope',
    scope: [...new Set([...bearer.scopes, scope])],
  });
}
