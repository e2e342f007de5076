import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import getRawBody from 'raw-body';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import type { Config } from '#shared/platform/config.js';
import { MAX_DESCRIPTION_BYTES } from './client-description.js';

const TIMEOUT_MS = 4000;

export type GuardedFetch = (url: string) => Promise<Response>;

/** Fetches an address that a stranger named: HTTPS, public addresses, no redirects, small and quick. */
export function createGuardedFetch(config: Config): GuardedFetch {
  const agent = new RequestFilteringHttpsAgent({ allowIPAddressList: config.CLIENT_METADATA_ALLOWED_IPS });
  return async (url) => {
    const headers = { accept: 'application/json', 'user-agent': 'Daymark' };
    const request = https.get(url, { agent, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    try {
      const [response]: IncomingMessage[] = await once(request, 'response');
      if (response?.statusCode !== 200) throw new Error(`it answered with status ${response?.statusCode}`);
      const cacheControl = response.headers['cache-control'] ?? '';
      const body = await getRawBody(response, { limit: MAX_DESCRIPTION_BYTES, encoding: 'utf8' });
      return new Response(body, { headers: { 'cache-control': cacheControl } });
    } finally {
      request.destroy();
    }
  };
}
