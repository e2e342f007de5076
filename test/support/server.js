import { randomUUID } from 'node:crypto';
import { newSecret } from '#shared/platform/secrets.js';
import { connectAccount } from './account.js';
import { daymark, freePort } from './processes.js';
import { startProxy } from './proxy.js';
import { Service } from './service.js';
import { inspect, sharedStores } from './stores.js';

/**
 * Runs the built `daymark start` on free ports and an empty database. Stop it when the tests are done.
 *
 * - `env`: more settings, or a function from `{ url }` to them.
 * - `split`: each service in its own process. `gateways`, `trackers` and `workers` (how many of each) and
 *   `worker: false` (it waits for `server.worker.start()`) imply it.
 * - `proxy`: two of each service behind Caddy, which `url` then names.
 * - `now`: the instant at which the services' clocks start.
 * - `stores`: from `startStores()`, for a test that takes one down.
 * - `nodeArgs`: such as a memory cap.
 */
export async function startServer(options = {}) {
  const { now, stores = await sharedStores(), nodeArgs = [] } = options;
  const clock = { offset: now ? offsetTo(now) : 0 };
  const [PORT, TRACKING_PORT] = [await freePort(), await freePort()];
  const [front, trackingFront] = options.proxy ? [await freePort(), await freePort()] : [PORT, TRACKING_PORT];
  const url = localUrl(front);
  const env = {
    ...stores.allocate(),
    SECRET_KEYS: newSecret(),
    PORT,
    PUBLIC_URL: url,
    TRACKING_PORT,
    TRACKING_URL: `http://127.0.0.1:${trackingFront}`,
    TRUSTED_PROXIES: options.proxy ? 'loopback' : '',
    ...(typeof options.env === 'function' ? options.env({ url }) : options.env),
  };

  const server = { url, env, output: '', db: inspect(env.MONGODB_URI), services: [] };
  const onOutput = (text) => void (server.output += text);

  for (const [name, count] of layout(options)) {
    const portSetting = name === 'tracking' ? 'TRACKING_PORT' : 'PORT';
    for (let index = 0; index < count; index++) {
      const port = index === 0 ? env[portSetting] : await freePort();
      const own = { METRICS_PORT: await freePort(), ...env, [portSetting]: port };
      server.services.push(new Service({ name, url: localUrl(port), env: own, clock, nodeArgs, onOutput }));
    }
  }

  Object.assign(server, roles(server.services), controls(server, clock, options), operator(server));
  await stores.prepare?.(env);
  await server.start();
  if (options.proxy) server.proxy = await startProxy(server);
  return server;
}

let shared;

/** One server for the whole run. Make your own accounts on it, and leave its clock and its life alone. */
export function sharedServer() {
  return (shared ??= startServer());
}

/** Has the tests of the shared server run against this one. */
export function shareServer(server) {
  shared = Promise.resolve(server);
}

function localUrl(port) {
  return `http://localhost:${port}`;
}

function offsetTo(instant) {
  const offset = new Date(instant).getTime() - Date.now();
  if (Number.isNaN(offset)) throw new Error(`${instant} is not an instant.`);
  return offset;
}

function layout({ split, proxy, worker, gateways, trackers, workers }) {
  if (!split && !proxy && worker !== false && !gateways && !trackers && !workers) return [[undefined, 1]];
  const each = proxy ? 2 : 1;
  return Object.entries({ gateway: gateways ?? each, tracking: trackers ?? each, worker: workers ?? each });
}

function roles(services) {
  const running = (name) => services.filter((service) => [name, 'all'].includes(service.name));
  const [gateways, trackers, workers] = ['gateway', 'tracking', 'worker'].map(running);
  return {
    gateways,
    trackers,
    workers,
    urls: gateways.map((gateway) => gateway.url),
    gateway: gateways[0],
    tracking: trackers[0],
    worker: workers[0],
  };
}

function controls(server, clock, options) {
  const { services } = server;
  const alive = () => services.filter((service) => service.isAlive);
  const wanted = services.filter((service) => service.name !== 'worker' || options.worker !== false);
  return {
    async start(moreEnv = {}) {
      Object.assign(server.env, moreEnv);
      await Promise.all(
        wanted.filter((service) => !service.isAlive).map((service) => service.start(moreEnv)),
      );
    },
    /** Gives each process's exit code. */
    stop: () => Promise.all(alive().map((service) => service.stop())),
    kill: () => Promise.all(alive().map((service) => service.kill())),
    /** Keeps the data, the ports and the clock. */
    async restart(moreEnv) {
      await server.stop();
      await server.start(moreEnv);
    },
    /** The clocks run on from the new instant. */
    async setClock(instant) {
      clock.offset = offsetTo(instant);
      await Promise.all(alive().map((service) => service.ask('shiftClock', clock.offset)));
    },
    passTime: (milliseconds) => server.setClock(server.now().getTime() + milliseconds),
    now: () => new Date(Date.now() + clock.offset),
  };
}

function operator(server) {
  function operate(name, options) {
    return server.services.find((service) => service.isAlive).ask('operate', { name, options });
  }
  return {
    /** Gives `{ email, accountId, token, client, call, fail }`. With an `email` in use, a new token for it. */
    async newAccount({ email = `owner-${randomUUID()}@example.com`, timeZone, scopes, connect } = {}) {
      const issued = await operate('issueToken', { email, timeZone, scopes });
      return connectAccount(server.url, { email, ...issued }, { connect });
    },
    loginLink: (email) => operate('issueLoginLink', { email }),
    /** Runs a `daymark` command beside this server. */
    command: (args, env) => daymark(args, { ...server.env, ...env }),
  };
}
