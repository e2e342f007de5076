import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import path from 'node:path';
import { afterRun } from './cleanup.js';
import { temporaryFolder } from './processes.js';

/** An HTTPS server on loopback, for clients' metadata documents. `pages` maps a path to JSON or to a handler. */
export async function startDocumentHost() {
  const folder = temporaryFolder();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(folder, name));
  const options = '-x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost'];
  execFileSync('openssl', ['req', ...options.split(' '), ...names, '-keyout', key, '-out', cert], {
    stdio: 'pipe',
  });

  const host = { pages: new Map(), requests: [], connections: 0, certificateFile: cert };
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    host.requests.push(request.url);
    const page = host.pages.get(request.url);
    if (typeof page === 'function') page(response);
    else
      response.writeHead(page ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(page));
  });
  server.on('connection', () => (host.connections += 1));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterRun(() => server.close().closeAllConnections());
  return Object.assign(host, { url: `https://127.0.0.1:${server.address().port}` });
}
