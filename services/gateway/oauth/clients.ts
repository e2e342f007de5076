import { type ClientMetadata, errors, Provider } from 'oidc-provider';
import type { Logger } from 'pino';
import { z } from 'zod';
import {
  type AuthMethod,
  type ClientDescription,
  clientDescription,
  describeProblems,
  needsSecret,
  toMetadata,
} from './client-description.js';
import { addClient, findClient, type StoredClient, updateDocument } from './client-store.js';
import type { GuardedFetch } from './guarded-fetch.js';

const MIN_FRESH_SECONDS = 300;
const MAX_FRESH_SECONDS = 86_400;

export type FindClient = (clientId: string) => Promise<ClientMetadata | undefined>;
type Copy = Required<Pick<StoredClient, 'description' | 'refetchAt'>>;

/** A Client ID Metadata Document's address: HTTPS with a path, in its plain form, with no user or fragment. */
export function isDocumentUrl(clientId: string): boolean {
  const url = URL.parse(clientId);
  if (url?.protocol !== 'https:' || url.pathname === '/' || clientId.length > 500) return false;
  return clientId === url.origin + url.pathname + url.search;
}

/** A document may offer several methods, as ChatGPT's does, and then each request shows which it uses. */
function authMethod(description: ClientDescription, isAsserted: boolean): AuthMethod {
  const used = isAsserted ? 'private_key_jwt' : 'none';
  const offered = description.token_endpoint_auth_methods_supported ?? [];
  if (offered.includes(used)) return used;
  const fallback = offered.includes('private_key_jwt') ? 'private_key_jwt' : 'none';
  return description.token_endpoint_auth_method ?? fallback;
}

function freshUntil(cacheControl = ''): Date {
  const maxAge = Number(/\bmax-age=(\d+)/i.exec(cacheControl)?.[1] ?? 0);
  return new Date(Date.now() + Math.min(Math.max(maxAge, MIN_FRESH_SECONDS), MAX_FRESH_SECONDS) * 1000);
}

function reasonOf(error: unknown): string {
  if (error instanceof z.ZodError) return describeProblems(error);
  if (error instanceof errors.OIDCProviderError) return error.error_description ?? error.message;
  if (error instanceof SyntaxError) return 'it is not JSON';
  return error instanceof Error ? error.message : 'unknown';
}

/** Finds registered clients, and those that a metadata document describes. */
export function createClientFinder(fetchDocument: GuardedFetch, log: Logger): FindClient {
  async function download(clientId: string): Promise<Copy> {
    const response = await fetchDocument(clientId);
    const schema = clientDescription.extend({ client_id: z.literal(clientId) });
    const description = schema.parse(await response.json());
    if (needsSecret(description.token_endpoint_auth_method)) throw new Error('it asks for a shared secret');
    await Provider.ctx?.oidc.provider.Client.validate(
      toMetadata(clientId, description, authMethod(description, true)),
    );
    return { description, refetchAt: freshUntil(response.headers.get('cache-control') ?? '') };
  }

  // The provider looks the client up again while it reports the first failure.
  const failedRequests = new WeakSet<object>();

  async function tryDownload(clientId: string): Promise<Copy | undefined> {
    const request = Provider.ctx ?? {};
    if (failedRequests.has(request)) return undefined;
    try {
      return await download(clientId);
    } catch (error) {
      failedRequests.add(request);
      // Only the log has the reason: it would tell a stranger what this server can reach.
      log.warn({ clientId, reason: reasonOf(error) }, 'cannot use a client metadata document');
      return undefined;
    }
  }

  async function describedAt(clientId: string, stored: StoredClient | null): Promise<ClientDescription> {
    if (stored?.refetchAt && stored.refetchAt > new Date()) return stored.description;
    const copy = await tryDownload(clientId);
    if (stored) {
      await updateDocument(clientId, copy ?? { refetchAt: freshUntil() });
      return (copy ?? stored).description;
    }
    if (!copy)
      throw new errors.InvalidClient("the client's metadata document cannot be fetched or is not valid");
    await addClient({ _id: clientId, ...copy });
    return copy.description;
  }

  return async (clientId) => {
    const stored = await findClient(clientId);
    const request = Provider.ctx?.oidc;
    // A document is first fetched where a connection begins, which is rate limited.
    if (isDocumentUrl(clientId) && (stored || request?.route === 'authorization')) {
      const description = await describedAt(clientId, stored);
      return toMetadata(
        clientId,
        description,
        authMethod(description, Boolean(request?.params?.client_assertion)),
      );
    }
    if (!stored) return undefined;
    const { description, secretHash } = stored;
    return toMetadata(clientId, description, description.token_endpoint_auth_method ?? 'none', secretHash);
  };
}
