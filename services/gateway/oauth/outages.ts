// An outage must read as "try again", or hosts drop a connection that is still good.
import type { KoaContextWithOIDC, Provider } from 'oidc-provider';
import type { Logger } from 'pino';
import { Refusal } from '#shared/contracts/refusal.js';
import { toRefusal } from '#shared/platform/failures.js';
import { answerRefusal } from '../http/errors.js';

/** The provider fetches nothing but clients' key sets. */
export function keysUnavailable(cause: unknown): never {
  const refusal = new Refusal(
    'unavailable',
    "The client's keys cannot be fetched just now. Try again shortly.",
  );
  throw Object.assign(refusal, { cause });
}

function refusalBehind(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  return error instanceof Error ? refusalBehind(error.cause) : undefined;
}

export function answerOutages(provider: Provider, log: Logger): void {
  provider.on('server_error', (ctx, error) => {
    answerRefusal(ctx, toRefusal(error, log, ctx.response.get('X-Request-Id')).data);
  });

  // The provider calls a client whose keys it cannot fetch `invalid_client`.
  function excuseClient(ctx: KoaContextWithOIDC, error: Error): void {
    const refusal = refusalBehind(error);
    if (!refusal) return;
    log.warn({ clientId: ctx.oidc.client?.clientId, err: refusal.cause }, "cannot fetch a client's keys");
    answerRefusal(ctx, refusal.data);
  }
  provider.on('grant.error', excuseClient);
  provider.on('revocation.error', excuseClient);
}
