import { Router } from '@koa/router';
import { requireSession } from '../accounts/sessions.js';
import type { Gateway, RequestState } from '../gateway.js';
import { form, type SignedIn } from '../pages/index.js';
import { MAIL_SETTINGS, saveMailSettings, showMailSettings } from './settings-page.js';
import { askToUnsubscribe, unsubscribe } from './unsubscribe.js';

export function mailRoutes(gateway: Gateway): Router {
  const router = new Router<RequestState>();
  router.get<SignedIn['state']>(MAIL_SETTINGS, requireSession, (ctx) => showMailSettings(ctx));
  router.post<SignedIn['state']>(MAIL_SETTINGS, form, requireSession, (ctx) => saveMailSettings(ctx));
  router.get('/unsubscribe/:token', (ctx) => askToUnsubscribe(gateway, ctx));
  router.post('/unsubscribe/:token', (ctx) => unsubscribe(gateway, ctx));
  return router;
}
