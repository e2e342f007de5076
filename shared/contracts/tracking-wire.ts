import { createHmac, timingSafeEqual } from 'node:crypto';

// TrackingApi over HTTP: `POST /<method>` with the request as the body. A method that takes a stream has the
// stream as the body and the request in a header. The signature covers the method, the time and the request.
export const SIGNATURE_HEADER = 'daymark-signature';
export const REQUEST_HEADER = 'daymark-request';
export const STREAM_TYPE = 'application/octet-stream';

/** No longer than the duplicate guard, so that a call which sat in a hung process cannot double its retry. */
const MAX_AGE_MS = 30_000;

function digest(key: string, time: string, method: string, request: string): string {
  return createHmac('sha256', key)
    .update(`tracking\n${time}\n${method}\n`)
    .update(request)
    .digest('base64url');
}

export function signCall(keys: readonly string[], method: string, request: string): string {
  const time = String(Date.now());
  // Signing with every key lets gateways and tracking take up a new key in any order.
  return [time, ...keys.map((key) => digest(key, time, method, request))].join('.');
}

export function isSignedCall(
  keys: readonly string[],
  method: string,
  request: string,
  header: string,
): boolean {
  const [time = '', ...signatures] = header.split('.');
  if (!(Math.abs(Date.now() - Number(time)) < MAX_AGE_MS)) return false;
  return keys.some((key) => {
    const expected = Buffer.from(digest(key, time, method, request));
    return signatures
      .map((signature) => Buffer.from(signature))
      .some((given) => given.length === expected.length && timingSafeEqual(given, expected));
  });
}
