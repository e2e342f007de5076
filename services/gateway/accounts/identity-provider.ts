import * as oauth from 'oauth4webapi';
import { z } from 'zod';
import { Refusal } from '#shared/contracts/refusal.js';
import { isLoopbackHost } from '#shared/platform/config.js';
import type { Gateway } from '../gateway.js';
import { emailAddress } from './accounts.js';

/** What the browser keeps between leaving for the provider and coming back. */
export const attemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
type Attempt = z.infer<typeof attemptSchema>;

export interface IdentityProvider {
  name: string;
  /** With `afresh`, the provider is asked not to rely on its own session. */
  begin(afresh: boolean): Promise<{ url: string; attempt: Attempt }>;
  /** The address that the provider vouches for. */
  finish(answer: URLSearchParams, attempt: Attempt): Promise<string>;
}

export const PROVIDER_CALLBACK = '/sign-in/provider/callback';

const verifiedClaims = z.object({ email: emailAddress, email_verified: z.literal([true, 'true']) });

export function createIdentityProvider({ config, log }: Gateway): IdentityProvider | undefined {
  if (!config.OIDC_ISSUER || !config.OIDC_CLIENT_ID) return undefined;
  const issuer = new URL(config.OIDC_ISSUER);
  const name = config.OIDC_NAME ?? (issuer.host === 'accounts.google.com' ? 'Google' : issuer.host);
  const client = { client_id: config.OIDC_CLIENT_ID };
  const redirectUri = config.PUBLIC_URL + PROVIDER_CALLBACK;
  const http = {
    signal: () => AbortSignal.timeout(10_000),
    [oauth.allowInsecureRequests]: isLoopbackHost(issuer.hostname),
  };

  async function discover(): Promise<oauth.AuthorizationServer> {
    return oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, http));
  }

  function clientAuth(server: oauth.AuthorizationServer): oauth.ClientAuth {
    const secret = config.OIDC_CLIENT_SECRET;
    if (!secret) return oauth.None();
    // Providers disagree on how Basic credentials are escaped, so the body is the safer place.
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return takesPost ? oauth.ClientSecretPost(secret) : oauth.ClientSecretBasic(secret);
  }

  async function begin(afresh: boolean): Promise<{ url: string; attempt: Attempt }> {
    const url = new URL((await discover()).authorization_endpoint ?? '');
    const attempt = {
      state: oauth.generateRandomState(),
      nonce: oauth.generateRandomNonce(),
      verifier: oauth.generateRandomCodeVerifier(),
    };
    const query = {
      ...client,
      redirect_uri: redirectUri,
      response_type: 'code',
      scope: 'openid email',
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
      ...(afresh && { max_age: '0' }),
    };
    for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
    return { url: url.href, attempt };
  }

  async function claimsOf(answer: URLSearchParams, { state, nonce, verifier }: Attempt): Promise<unknown> {
    const server = await discover();
    const checked = oauth.validateAuthResponse(server, client, answer, state);
    const auth = clientAuth(server);
    const tokens = await oauth.processAuthorizationCodeResponse(
      server,
      client,
      await oauth.authorizationCodeGrantRequest(server, client, auth, checked, redirectUri, verifier, http),
      { expectedNonce: nonce, requireIdToken: true },
    );
    const claims = oauth.getValidatedIdTokenClaims(tokens);
    if (!claims || 'email_verified' in claims) return claims;
    const userInfo = await oauth.userInfoRequest(server, client, tokens.access_token, http);
    return oauth.processUserInfoResponse(server, client, claims.sub, userInfo);
  }

  function refuse(error: Error): never {
    if (error instanceof oauth.AuthorizationResponseError) {
      throw new Refusal('invalid_input', `${name} did not sign you in.`);
    }
    // The error's cause can hold tokens and claims.
    log.warn({ reason: error.message }, 'sign-in through the identity provider failed');
    throw new Refusal('invalid_input', `Signing in with ${name} did not work. Try again.`);
  }

  return {
    name,
    begin: (afresh) => begin(afresh).catch(refuse),
    async finish(answer, attempt) {
      const claims = verifiedClaims.safeParse(await claimsOf(answer, attempt).catch(refuse));
      if (claims.success) return claims.data.email;
      throw new Refusal(
        'insufficient_scope',
        `${name} has not verified your address, so it cannot be used here.`,
      );
    },
  };
}
