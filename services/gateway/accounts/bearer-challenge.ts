import { SCOPES } from '#shared/contracts/caller.js';
import type { Config } from '#shared/platform/config.js';

const DESCRIPTIONS = {
  invalid_token: 'The token is unknown, expired or revoked.',
  insufficient_scope: 'The token lacks a permission that this call needs.',
};

interface Challenge {
  error?: keyof typeof DESCRIPTIONS;
  /** What to ask for next. Some hosts ask for exactly this, so name the scopes already held too. */
  scope?: string | readonly string[];
}

/** The WWW-Authenticate value of a 401 or 403 (RFC 6750 and RFC 9728). */
export function bearerChallenge(config: Config, { error, scope = SCOPES }: Challenge = {}): string {
  const parameters = [
    ...(error ? [`error="${error}"`, `error_description="${DESCRIPTIONS[error]}"`] : []),
    `scope="${[scope].flat().join(' ')}"`,
    `resource_metadata="${config.PUBLIC_URL}/.well-known/oauth-protected-resource/mcp"`,
  ];
  return `Bearer ${parameters.join(', ')}`;
}
