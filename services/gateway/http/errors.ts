import type { Middleware } from 'koa';
import { Refusal, REFUSAL_STATUS } from '#shared/contracts/refusal.js';
import { toRefusal } from '#shared/platform/failures.js';
import type { Gateway, RequestState } from '../gateway.js';
import { renderErrorPage } from '../pages/error-page.js';
import { type BearerState, stepUpChallenge } from './bearer.js';

const unreadable = () => new Refusal('invalid_input', 'The request could not be read.');

/** Body parsers mark what is the sender's fault with a 4xx status. */
function fromBodyParser(error: unknown): Refusal | undefined {
  const status = error instanceof Error && 'status' in error ? Number(error.status) : 500;
  if (status === 413) return new Refusal('too_large', 'The request is larger than this address takes.');
  if (status >= 400 && status < 500) return unreadable();
  return undefined;
}

/** For a parser's own errors. Some have no status, such as those of a body that is not packed as it says. */
export function refuseBody(error: unknown): never {
  throw fromBodyParser(error) ?? unreadable();
}

export function refusalOf(error: unknown, { log }: Gateway, requestId: string): Refusal {
  return fromBodyParser(error) ?? toRefusal(error, log, requestId);
}

export function answerErrors(gateway: Gateway): Middleware<RequestState & Partial<BearerState>> {
  return async (ctx, next) => {
    try {
      await next();
      const isUnanswered = ctx.status === 404 && !ctx.body && ctx.respond !== false;
      if (isUnanswered) throw new Refusal('not_found', 'There is nothing at this address.');
    } catch (error) {
      const refusal = refusalOf(error, gateway, ctx.state.requestId).data;
      ctx.status = REFUSAL_STATUS[refusal.code];
      const retryAfter = refusal.code === 'unavailable' ? 2 : refusal.retryAfter;
      if (retryAfter) ctx.set('Retry-After', String(retryAfter));
      const { bearer } = ctx.state;
      if (bearer && refusal.scope)
        ctx.set('WWW-Authenticate', stepUpChallenge(gateway.config, bearer, refusal.scope));
      const isBrowser = ctx.get('Accept').includes('text/html') && !/^\/(api|mcp)\b/.test(ctx.path);
      if (isBrowser) renderErrorPage(ctx, refusal);
      else ctx.body = { error: refusal };
    }
  };
}
