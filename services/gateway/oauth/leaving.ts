import type { Next } from 'koa';
import type { KoaContextWithOIDC } from 'oidc-provider';
import { isLoopbackHost } from '#shared/platform/config.js';
import { showConnectionError, showReturning } from './consent-page.js';

/** A program that follows the flow by itself sends neither. */
function isBrowser(ctx: KoaContextWithOIDC): boolean {
  return ctx.get('Sec-Fetch-Dest') !== '' || ctx.get('User-Agent').startsWith('Mozilla/');
}

/** Puts a page in the place of the provider's redirect to a client, where a bare redirect would do harm. */
export async function leaveByPage(ctx: KoaContextWithOIDC, next: Next): Promise<void> {
  await next();
  const url = URL.parse(ctx.response.get('Location'));
  if (!url) return;
  const { route } = ctx.oidc;

  // Anyone can register an address, so a link to this site must not lead on to it unasked.
  if (route === 'authorization' && !(url.protocol === 'http:' && isLoopbackHost(url.hostname))) {
    ctx.remove('Location');
    ctx.status = 400;
    const answer = url.searchParams;
    showConnectionError(ctx, answer.get('error') ?? '', answer.get('error_description') ?? '', url);
  }
  // Browsers hold every redirect after the consent form to its form-action, the host's own onward ones too.
  if (route === 'resume' && isBrowser(ctx)) {
    ctx.remove('Location');
    ctx.set('Refresh', `0; url=${url.href}`);
    showReturning(ctx, url);
  }
}
