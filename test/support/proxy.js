import { fileURLToPath } from 'node:url';
import { findProgram } from '#infra/stack/programs.js';
import { launch, temporaryFolder } from './processes.js';

const CADDYFILE = fileURLToPath(new URL('../../infra/deploy/Caddyfile', import.meta.url));

const CADDY = {
  title: 'Caddy',
  commands: ['caddy'],
  condaPackage: 'caddy',
  advice: 'Install it with `sudo apt-get install caddy` or `brew install caddy`.',
};

function upstreams(services) {
  return `to ${services.map(({ url }) => `127.0.0.1:${new URL(url).port}`).join(' ')}`;
}

/** The deployment's own Caddyfile, on loopback, in front of a server's gateways and its tracking instances. */
export async function startProxy({ url, env, gateways, trackers }) {
  const folder = temporaryFolder();
  const caddy = launch(await findProgram(CADDY), ['run', '--config', CADDYFILE], {
    env: {
      XDG_DATA_HOME: folder,
      XDG_CONFIG_HOME: folder,
      PROXY_BIND: '127.0.0.1',
      // Any host name, so that tests reach the gateway's own check of it.
      PUBLIC_URL: `http://:${new URL(url).port}`,
      TRACKING_PROXY_PORT: new URL(env.TRACKING_URL).port,
      GATEWAY_UPSTREAMS: upstreams(gateways),
      TRACKING_UPSTREAMS: upstreams(trackers),
    },
  });
  await caddy.printed(/serving initial configuration/);
  return caddy;
}
