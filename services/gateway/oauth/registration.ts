import { errors, type Provider } from 'oidc-provider';
import { hashSecret, newSecret } from '#shared/platform/secrets.js';
import { clientDescription, describeProblems, needsSecret, toMetadata } from './client-description.js';
import { addClient } from './client-store.js';

/** RFC 7591. The provider's own endpoint refuses metadata that real hosts send, and stores secrets as they are. */
export async function registerClient(provider: Provider, body: unknown): Promise<object> {
  const parsed = clientDescription.safeParse(body);
  if (!parsed.success) throw new errors.InvalidClientMetadata(describeProblems(parsed.error));

  const method = parsed.data.token_endpoint_auth_method ?? 'client_secret_basic';
  const description = { ...parsed.data, token_endpoint_auth_method: method };
  const clientId = newSecret(18);
  const secret = needsSecret(method) ? newSecret() : undefined;
  const secretHash = secret && hashSecret(secret);
  const metadata = toMetadata(clientId, description, method, secretHash);
  await provider.Client.validate(metadata);
  await addClient({ _id: clientId, description, secretHash });

  return {
    ...metadata,
    application_type: undefined,
    client_id_issued_at: Math.floor(Date.now() / 1000),
    client_secret: secret,
    client_secret_expires_at: secret && 0,
  };
}
