import ipaddr from 'ipaddr.js';
import type { Middleware } from 'koa';
import proxyaddr from 'proxy-addr';
import type { Config } from '#shared/platform/config.js';

/** One IPv6 subscriber has a whole /64, and could take a new address from it for each request. */
function networkOf(address: string): string {
  if (!address.includes(':') || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.toString();
  return new ipaddr.IPv6(parsed.parts.fill(0, 4)).toString();
}

/**
 * Makes `ctx.ip`, which limits are counted by, the network of the nearest address that is not a trusted proxy.
 * Anyone else could write any address.
 */
export function findClientAddress(config: Config): Middleware {
  const isTrusted = proxyaddr.compile(config.TRUSTED_PROXIES);
  return (ctx, next) => {
    const address = config.TRUSTED_PROXIES.length > 0 ? proxyaddr(ctx.req, isTrusted) : ctx.ip;
    // A socket that has closed has no address.
    if (address) ctx.request.ip = networkOf(address);
    return next();
  };
}
