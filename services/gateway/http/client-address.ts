import type { Middleware } from 'koa';
import proxyaddr from 'proxy-addr';
import type { Config } from '#shared/platform/config.js';

/** Makes `ctx.ip` the nearest address that is not a trusted proxy. Anyone else could write any address. */
export function findClientAddress(config: Config): Middleware {
  const isTrusted = proxyaddr.compile(config.TRUSTED_PROXIES);
  return (ctx, next) => {
    if (config.TRUSTED_PROXIES.length > 0) ctx.request.ip = proxyaddr(ctx.req, isTrusted);
    return next();
  };
}
