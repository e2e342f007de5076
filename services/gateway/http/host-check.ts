import type { Middleware } from 'koa';
import type { Config } from '#shared/platform/config.js';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** The names that this deployment answers to. */
export function ownHostnames(config: Config): string[] {
  return config.isLoopback ? LOOPBACK_NAMES : [new URL(config.PUBLIC_URL).hostname];
}

/** PUBLIC_URL, or on loopback the name that the caller used for it: to a client, 127.0.0.1 is not localhost. */
export function addressedOrigin(config: Config, host = ''): string {
  const own = new URL(config.PUBLIC_URL);
  const addressed = URL.parse(`${own.protocol}//${host}`);
  const isAlias = addressed?.port === own.port && ownHostnames(config).includes(addressed.hostname);
  return isAlias ? addressed.origin : own.origin;
}

/** Stops DNS rebinding: a stranger's name that resolves to this server gets nothing. */
export function checkHost(config: Config): Middleware {
  const hostnames = ownHostnames(config);
  return async (ctx, next) => {
    if (hostnames.includes(ctx.hostname.toLowerCase())) return next();
    ctx.status = 403;
    ctx.body = `This server answers at ${config.PUBLIC_URL}. To serve another address, set PUBLIC_URL to it.`;
  };
}
