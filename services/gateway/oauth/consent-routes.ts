import { Router } from '@koa/router';
import type { Context, Next } from 'koa';
import { errors, type InteractionResults, type Provider } from 'oidc-provider';
import { badField } from '#shared/contracts/refusal.js';
import { newId } from '#shared/platform/ids.js';
import { createConnection } from '../accounts/connection-store.js';
import { requireSession, seeOther, type SessionState } from '../accounts/sessions.js';
import { form, formFields, formText, submit } from '../pages/form.js';
import { findClient } from './client-store.js';
import { isDocumentUrl } from './clients.js';
import { type ConsentView, destinationOf, showConnectionError, showConsent } from './consent-page.js';
import { ownScopes } from './resource.js';

async function explainExpiry(ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof errors.SessionNotFound)) throw error;
    ctx.status = 400;
    showConnectionError(
      ctx,
      'expired',
      'This request has expired, was answered, or began in another browser.',
    );
  }
}

export function consentRoutes(provider: Provider): Router<SessionState> {
  const router = new Router<SessionState>();

  async function requestOf(ctx: Context): Promise<ConsentView & { clientId: string }> {
    const { params } = await provider.interactionDetails(ctx.req, ctx.res);
    const clientId = String(params.client_id);
    const destination = destinationOf(new URL(String(params.redirect_uri)));
    return {
      clientId,
      client: (await findClient(clientId))?.description.client_name || destination.host,
      destination,
      describedBy: isDocumentUrl(clientId) ? new URL(clientId).host : undefined,
      scopes: ownScopes(String(params.scope).split(' ')),
    };
  }

  async function answer(ctx: Context, result: InteractionResults): Promise<void> {
    seeOther(ctx, await provider.interactionResult(ctx.req, ctx.res, result));
  }

  router.get('/consent/:uid', explainExpiry, requireSession, async (ctx) => {
    showConsent(ctx, ctx.state.account.email, await requestOf(ctx));
  });

  router.post('/consent/:uid', explainExpiry, form, requireSession, async (ctx) => {
    if (formText(ctx, 'decision') !== 'allow') {
      return answer(ctx, { error: 'access_denied', error_description: 'The person did not allow it.' });
    }
    const { id: accountId, email } = ctx.state.account;
    const request = await requestOf(ctx);
    const allow = async () => {
      const scopes = request.scopes.filter((scope) => formFields(ctx).has('scope', scope));
      if (scopes.length === 0) throw badField('scope', 'Tick at least one, or cancel.');
      const { clientId, client, destination } = request;
      const grantId = newId('g', 20);
      await createConnection({
        _id: grantId,
        accountId,
        clientId,
        client,
        scopes,
        redirectHost: destination.host,
        isChatGpt: destination.host === 'chatgpt.com',
      });
      await answer(ctx, { login: { accountId }, consent: { grantId } });
    };
    await submit(ctx, allow, (failure) => showConsent(ctx, email, request, failure));
  });

  return router;
}
