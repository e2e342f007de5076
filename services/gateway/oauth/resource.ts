import { type Scope, SCOPES } from '#shared/contracts/caller.js';
import type { Config } from '#shared/platform/config.js';
import { ownHostnames } from '../http/host-check.js';

/** The one audience that tokens are issued for. */
export function resourceOf(config: Config): string {
  return `${config.PUBLIC_URL}/mcp`;
}

/** Hosts name this server with or without `/mcp` and a trailing slash, and on loopback by any of its names. */
export function isOwnResource(config: Config, indicator: string): boolean {
  const url = URL.parse(indicator);
  const own = new URL(config.PUBLIC_URL);
  if (url?.protocol !== own.protocol || url.port !== own.port || url.search || url.hash) return false;
  return ownHostnames(config).includes(url.hostname) && ['/', '/mcp', '/mcp/'].includes(url.pathname);
}

/** Ours among the named scopes, in their usual order. */
export function ownScopes(names: readonly string[]): Scope[] {
  return SCOPES.filter((scope) => names.includes(scope));
}
