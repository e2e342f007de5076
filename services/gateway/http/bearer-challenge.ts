// The WWW-Authenticate value of a 401 or 403 (RFC 6750 and RFC 9728). `host` is the request's Host header.
import { type Scope, SCOPES } from '#shared/contracts/caller.js';
import type { Config } from '#shared/platform/config.js';
import type { Bearer } from '../accounts/credentials.js';
import { addressedOrigin } from './host-check.js';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
export const INVALID_TOKEN = 'The token is unknown, expired or revoked.';

function challenge(origin: string, parameters: Record<string, string>): string {
  const all = Object.entries({ ...parameters, resource_metadata: `${origin}${RESOURCE_METADATA}/mcp` });
  return `Bearer ${all.map(([name, value]) => `${name}="${value}"`).join(', ')}`;
}

export function signInChallenge(config: Config, hadToken: boolean, host: string): string {
  return challenge(addressedOrigin(config, host), {
    ...(hadToken && { error: 'invalid_token', error_description: INVALID_TOKEN }),
    scope: SCOPES.join(' '),
  });
}

/** Some hosts ask for exactly what this names, so it names what is held as well. */
export function stepUpChallenge(config: Config, bearer: Bearer, scope: Scope, host?: string): string {
  return challenge(addressedOrigin(config, host), {
    error: 'insufficient_scope',
    error_description: 'The token lacks a permission that this call needs.',
    scope: [...new Set([...bearer.scopes, scope])].join(' '),
  });
}
