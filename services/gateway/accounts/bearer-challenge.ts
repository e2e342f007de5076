import { SCOPES } from '#shared/contracts/caller.js';
import type { Config } from '#shared/platform/config.js';
import { ownHostnames } from '../http/host-check.js';

const DESCRIPTIONS = {
  invalid_token: 'The token is unknown, expired or revoked.',
  insufficient_scope: 'The token lacks a permission that this call needs.',
};

interface Challenge {
  error?: keyof typeof DESCRIPTIONS;
  /** What to ask for next. Some hosts ask for exactly this, so name the scopes already held too. */
  scope?: string | readonly string[];
  /** The request's Host header. */
  host?: string;
}

/** PUBLIC_URL, or on loopback the name that the caller used for it: to a client, 127.0.0.1 is not localhost. */
export function addressedOrigin(config: Config, host = ''): string {
  const own = new URL(config.PUBLIC_URL);
  const addressed = URL.parse(`${own.protocol}//${host}`);
  const isAlias = addressed?.port === own.port && ownHostnames(config).includes(addressed.hostname);
  return isAlias ? addressed.origin : own.origin;
}

/** The WWW-Authenticate value of a 401 or 403 (RFC 6750 and RFC 9728). */
export function bearerChallenge(config: Config, { error, scope = SCOPES, host }: Challenge = {}): string {
  const parameters = [
    ...(error ? [`error="${error}"`, `error_description="${DESCRIPTIONS[error]}"`] : []),
    `scope="${[scope].flat().join(' ')}"`,
    `resource_metadata="${addressedOrigin(config, host)}/.well-known/oauth-protected-resource/mcp"`,
  ];
  return `Bearer ${parameters.join(', ')}`;
}
