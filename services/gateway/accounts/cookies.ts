import type { Context } from 'koa';
import { DAY_MS } from '#shared/domain/day.js';
import type { Config } from '#shared/platform/config.js';

/** The longest that browsers keep a cookie. */
export const LONGEST_COOKIE_MS = 400 * DAY_MS;

const isSecure = (config: Config) => config.PUBLIC_URL.startsWith('https:');

/** Over HTTPS the prefix keeps a sibling domain from planting the cookie. */
export function cookieName(config: Config, name: string): string {
  return isSecure(config) ? `__Host-${name}` : name;
}

export function readCookie(ctx: Context, config: Config, name: string): string | undefined {
  return ctx.cookies.get(cookieName(config, name), { signed: false });
}

/** An empty value removes the cookie. */
export function writeCookie(ctx: Context, config: Config, name: string, value: string, maxAge = 0): void {
  // TLS ends at the proxy, so the public address decides, not the socket.
  ctx.cookies.secure = isSecure(config);
  ctx.cookies.set(cookieName(config, name), value, { sameSite: 'lax', signed: false, maxAge });
}
