import { SCOPES, type Caller } from '#shared/contracts/caller.js';
import { hashSecret } from '#shared/platform/secrets.js';
import type { SessionState } from '../accounts/sessions.js';
import type { Context } from '../gateway.js';
import { gatewayOf } from './context.js';
import { onceKey } from './form.js';

/** A request behind `requireSession`. */
export type SignedIn = Context<SessionState>;

export function webCaller(ctx: SignedIn): Caller {
  return {
    accountId: ctx.state.account.id,
    scopes: SCOPES,
    limits: {},
    client: 'Web app',
    door: 'web',
    requestId: ctx.state.requestId,
  };
}

export async function callTool(ctx: SignedIn, name: string, args: object): Promise<{ message: string }> {
  const once = onceKey(ctx);
  // The arguments are part of the key: a form that is gone back to and changed is a new request.
  const idempotencyKey = once && hashSecret(JSON.stringify([once, name, args]));
  return gatewayOf(ctx).tracking.callTool({ caller: { ...webCaller(ctx), idempotencyKey }, name, args });
}
