import type { Readable } from 'node:stream';
import { Pool } from 'undici';
import { Refusal, type RefusalData } from '#shared/contracts/refusal.js';
import type { TrackingApi } from '#shared/contracts/tracking-api.js';
import { REQUEST_HEADER, SIGNATURE_HEADER, signCall, STREAM_TYPE } from '#shared/contracts/tracking-wire.js';
import { unavailable } from '#shared/platform/failures.js';
import type { Platform } from '#shared/platform/platform.js';

interface Reply {
  result?: unknown;
  refusal?: RefusalData;
}

const REPLY_TIMEOUT_MS = 30_000;
/** These read a whole uploaded file before they answer. */
const SLOW_METHODS = new Set(['uploadImport', 'previewImport', 'applyImport', 'listLeftOut']);
const SLOW_REPLY_TIMEOUT_MS = 300_000;

/** The TrackingApi of another process. */
export function connectTracking(platform: Platform): TrackingApi {
  const { config, log } = platform;
  const pool = new Pool(config.TRACKING_URL, { connectTimeout: 2000 });
  platform.onStop(() => pool.destroy());

  async function send(method: string, request: string, stream?: Readable): Promise<Reply> {
    const headers = { [SIGNATURE_HEADER]: signCall(config.SECRET_KEYS, method, request) };
    const response = await pool.request({
      method: 'POST',
      path: `/${method}`,
      headers: stream ? { ...headers, [REQUEST_HEADER]: encodeURIComponent(request) } : headers,
      body: stream ?? request,
      headersTimeout: SLOW_METHODS.has(method) ? SLOW_REPLY_TIMEOUT_MS : REPLY_TIMEOUT_MS,
    });
    const type = String(response.headers['content-type']);
    if (type === STREAM_TYPE) return { result: response.body };
    if (type.startsWith('application/json')) return JSON.parse(await response.body.text());
    await response.body.dump();
    throw Object.assign(new Error('Tracking did not take the call.'), { code: response.statusCode });
  }

  async function call(method: string, request: unknown, stream?: Readable): Promise<unknown> {
    const { result, refusal } = await send(method, JSON.stringify(request ?? {}), stream).catch((error) => {
      if (error instanceof Refusal) throw error;
      log.error({ err: error, method }, 'tracking cannot be reached');
      throw unavailable();
    });
    if (refusal) throw new Refusal(refusal.code, refusal.message, refusal);
    return result;
  }

  // Every name is a method, but for `then`, which would make this look like a promise.
  return new Proxy({} as TrackingApi, {
    get: (_, method) => (method === 'then' ? undefined : call.bind(undefined, String(method))),
  });
}
