import type { ClientMetadata } from 'oidc-provider';
import { z } from 'zod';

export const MAX_DESCRIPTION_BYTES = 16 * 1024;
const SECRET_METHODS = ['client_secret_basic', 'client_secret_post'] as const;
export const AUTH_METHODS = ['none', ...SECRET_METHODS, 'private_key_jwt'] as const;
export const ASSERTION_ALGORITHMS = ['RS256', 'PS256', 'ES256', 'Ed25519', 'EdDSA'] as const;

/** A name is shown to the person, so it keeps to one short line with nothing hidden in it. */
const clientName = z.string().transform((name) => {
  const visible = name.replace(/\s+/g, ' ').replace(/\p{C}/gu, '').trim();
  return Array.from(visible).slice(0, 60).join('');
});

/**
 * What is kept of a registration or a metadata document. Hosts also list grants, scopes and addresses that
 * mean nothing here; RFC 7591 lets a server ignore them, and refusing would turn those hosts away.
 */
export const clientDescription = z.object({
  redirect_uris: z.array(z.string().max(2000)).min(1).max(20),
  client_name: clientName.nullish(),
  token_endpoint_auth_method: z.enum(AUTH_METHODS).nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
  jwks_uri: z.url({ protocol: /^https$/ }).nullish(),
  jwks: z.object({ keys: z.array(z.looseObject({})).max(10) }).nullish(),
});

export type ClientDescription = z.infer<typeof clientDescription>;
export type AuthMethod = (typeof AUTH_METHODS)[number];

export function needsSecret(method: string | null | undefined): boolean {
  return SECRET_METHODS.some((secretMethod) => secretMethod === method);
}

export function describeProblems({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${path.join('.') || 'metadata'}: ${message}`).join('; ');
}

/** The client as the provider sees it. Its `client_secret` is the stored hash. */
export function toMetadata(
  clientId: string,
  description: ClientDescription,
  method: AuthMethod,
  secretHash?: string,
): ClientMetadata {
  const { redirect_uris, client_name, jwks, jwks_uri } = description;
  return {
    client_id: clientId,
    client_name: client_name || undefined,
    client_secret: secretHash,
    redirect_uris,
    token_endpoint_auth_method: method,
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    // "Native" allows HTTPS, an app's own scheme and any loopback port, and refuses plain HTTP elsewhere.
    application_type: 'native',
    ...(method === 'private_key_jwt' && (jwks ? { jwks } : { jwks_uri: jwks_uri ?? undefined })),
  };
}
