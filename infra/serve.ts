import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { isMongoReachable } from '#shared/platform/mongo.js';
import type { Platform } from '#shared/platform/platform.js';
import { codeOf, SetupError } from '#shared/platform/setup-error.js';

export interface Address {
  host: string;
  port: number;
  /** The setting that chose the port, to name in a message. */
  setting: string;
}

const DRAIN_LIMIT_MS = 10_000;

/** Serves `handle`, with the health paths ahead of it, and at shutdown finishes the requests under way. */
export async function serve(platform: Platform, address: Address, handle: RequestListener): Promise<void> {
  const server = createServer((request, response) => {
    if (request.url === '/healthz') answer(response, 200, { status: 'ok' });
    else if (request.url === '/readyz') void answerReadiness(platform, response);
    else handle(request, response);
  });
  // Longer than a proxy keeps an idle connection, so that none is closed just as it is reused.
  server.keepAliveTimeout = 125_000;

  try {
    await once(server.listen({ host: address.host, port: address.port, backlog: 4096 }), 'listening');
  } catch (cause) {
    throw new SetupError(listenAdvice(address, cause), { cause });
  }

  platform.onStop(async () => {
    const closed = once(server.close(), 'close');
    const reaper = setInterval(() => server.closeIdleConnections(), 20);
    const limit = setTimeout(() => server.closeAllConnections(), DRAIN_LIMIT_MS);
    await closed;
    clearInterval(reaper);
    clearTimeout(limit);
  }, 'drain');
}

/** Redis is reported but not required: calls work without it. */
async function answerReadiness({ redis }: Platform, response: ServerResponse): Promise<void> {
  const isReady = await isMongoReachable();
  answer(response, isReady ? 200 : 503, {
    status: isReady ? 'ok' : 'unavailable',
    mongodb: isReady ? 'up' : 'down',
    redis: redis.status === 'ready' ? 'up' : 'down',
  });
}

function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(JSON.stringify(body));
}

function listenAdvice({ host, port, setting }: Address, error: unknown): string {
  const code = String(codeOf(error));
  const another = `choose another, as in ${setting}=${port < 1024 ? 3000 : port + 10}`;
  if (code === 'EADDRINUSE') return `Port ${port} is in use. Stop the program that has it, or ${another}.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}: ${another}.`;
  return `Daymark cannot listen on ${host} (${code}). Use an address of this machine, such as 127.0.0.1.`;
}
