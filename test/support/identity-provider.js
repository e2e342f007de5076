import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Provider } from 'oidc-provider';
import { afterRun } from './cleanup.js';
import { freePort } from './processes.js';
import { newVisitor } from './visitor.js';

/** A real OpenID provider on loopback. `answer(url, claims)` signs in there, and gives the address to return to. */
export async function startIdentityProvider(redirectUri) {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const client = { client_id: 'daymark', client_secret: 'a-secret-for-tests', redirect_uris: [redirectUri] };
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  let person;

  const provider = new Provider(issuer, {
    clients: [client],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    claims: { email: ['email', 'email_verified'] },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    features: { devInteractions: { enabled: false } },
    findAccount: (_ctx, sub) => ({ accountId: sub, claims: () => ({ sub, ...person }) }),
  });
  provider.use(async (ctx, next) => {
    if (!ctx.path.startsWith('/interaction/')) return next();
    const grant = new provider.Grant({ accountId: 'subject', clientId: client.client_id });
    grant.addOIDCScope('openid email');
    const allowed = { login: { accountId: 'subject' }, consent: { grantId: await grant.save() } };
    const result = person ? allowed : { error: 'access_denied' };
    return ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
  });
  const server = createServer(provider.callback());
  await once(server.listen(port, '127.0.0.1'), 'listening');
  afterRun(() => server.close().closeAllConnections());

  return {
    env: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: client.client_id, OIDC_CLIENT_SECRET: client.client_secret },
    async answer(url, claims) {
      person = claims;
      return (await newVisitor({ url: issuer, env: { PUBLIC_URL: issuer } }).get(url)).leftFor;
    },
  };
}
