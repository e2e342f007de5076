import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import { LIMITS } from '#shared/contracts/limits.js';
import { Refusal } from '#shared/contracts/refusal.js';

/** A tool call's body. An empty one is undefined. */
export async function readCall(request: IncomingMessage): Promise<unknown> {
  const options = { limit: LIMITS.callBytes, length: request.headers['content-length'], encoding: 'utf8' };
  const text = await getRawBody(request, options).catch((error: { status?: number }) => {
    if (error.status !== 413) throw error;
    throw new Refusal(
      'too_large',
      `A call may be at most ${LIMITS.callBytes / 1024} KB. Send fewer entries or shorter notes.`,
    );
  });
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch {
    throw new Refusal('invalid_input', 'The body is not valid JSON.');
  }
}
