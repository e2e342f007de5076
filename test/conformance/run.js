// Runs the official MCP conformance suite against a throwaway server: `npm run conformance`.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import path from 'node:path';
import { CACHE, findProgram } from '#infra/stack/programs.js';
import { SCOPES } from '#shared/contracts/caller.js';
import { afterRun, cleanUp } from '../support/cleanup.js';
import { freePort, launch, startServer, temporaryFolder } from '../support/index.js';
import { register } from '../support/oauth.js';
import { signedInVisitor } from '../support/visitor.js';
import { EXPECTED_FAILURES, SERVER_SCENARIOS } from './scenarios.js';

const PACKAGE = '@modelcontextprotocol/conformance';
const VERSION = '0.2.0-alpha.12';

/** The suite needs a newer Node than Daymark does, so neither is a dependency of the package. */
async function installSuite() {
  const folder = path.join(CACHE, `conformance-${VERSION}`);
  const script = path.join(folder, 'node_modules/.bin/conformance');
  if (!existsSync(script)) {
    const install = ['install', '--silent', '--ignore-scripts', '--prefix', folder, `${PACKAGE}@${VERSION}`];
    execFileSync('npm', install, { stdio: 'inherit' });
  }
  if (Number.parseInt(process.versions.node) >= 22) return [process.execPath, script];
  const advice = 'Run this with Node 22 or later, or put micromamba on PATH.';
  const newer = { title: 'Node 24', commands: ['node'], condaPackage: 'nodejs=24', advice };
  return [await findProgram(newer, { searchPath: false }), script];
}

/** The server scenarios cannot sign in, so a proxy adds the token and changes nothing else. */
async function proxyWithToken(server, token) {
  const proxy = createServer((request, response) => {
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    const passed = forward(`${server.url}/mcp`, { method: request.method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(passed.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  afterRun(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

/** Gives the checks that the suite recorded. `meanwhile` plays the person. */
async function runSuite([node, script], args, meanwhile) {
  const folder = temporaryFolder();
  const suite = launch(node, [script, ...args, '--output-dir', folder], { cwd: folder });
  await meanwhile?.(suite);
  await suite.exited;
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('checks.json'));
  const checks = files.flatMap((name) => JSON.parse(readFileSync(path.join(folder, name), 'utf8')));
  if (checks.length === 0) throw new Error(`${args.join(' ')} checked nothing:\n${suite.output}`);
  return checks;
}

/** A check that is expected to fail and passes is a fault too, so that the list stays true. */
function report(name, checks, expected = []) {
  const failed = checks.filter(({ status }) => status === 'FAILURE');
  const surprises = [
    ...failed.filter(({ id }) => !expected.includes(id)).map((check) => `${check.id}: ${check.errorMessage}`),
    ...expected
      .filter((id) => !failed.some((check) => check.id === id))
      .map((id) => `${id}: no longer fails`),
  ];
  const counts = ['SUCCESS', 'FAILURE', 'WARNING', 'SKIPPED']
    .map((status) => [checks.filter((check) => check.status === status).length, status.toLowerCase()])
    .filter(([count]) => count > 0)
    .map((count) => count.join(' '));
  console.log(`${surprises.length > 0 ? 'FAIL' : 'ok  '} ${name}: ${counts.join(', ')}`);
  const warnings = checks.filter(({ status }) => status === 'WARNING');
  for (const { id, errorMessage } of warnings) console.log(`       warning ${id}: ${errorMessage}`);
  for (const surprise of surprises) console.log(`       ${surprise}`);
  if (surprises.length > 0) process.exitCode = 1;
}

async function checkAuthorization(suite, server, email) {
  const port = await freePort();
  const redirect_uris = [`http://127.0.0.1:${port}/callback`];
  const { client_id } = await register(server, { redirect_uris, token_endpoint_auth_method: 'none' });
  const person = await signedInVisitor(server, email);
  const args = [
    '--url',
    server.url,
    `--client-id=${client_id}`,
    '--resource',
    `${server.url}/mcp`,
    '-p',
    `${port}`,
  ];

  return runSuite(suite, ['authorization', ...args], async (running) => {
    const address = /http:\S+\/oauth\/authorize\?\S+(?=\s)/;
    await running.printed(address);
    const consent = await person.get(address.exec(running.output)[0]);
    const ticked = SCOPES.map((scope) => ['scope', scope]);
    await fetch((await person.post(consent.url, [['decision', 'allow'], ...ticked])).leftFor);
  });
}

try {
  const suite = await installSuite();
  const server = await startServer();
  const { token, email } = await server.newAccount({ connect: false });
  const url = await proxyWithToken(server, token);
  for (const [version, scenarios] of Object.entries(SERVER_SCENARIOS)) {
    for (const scenario of scenarios) {
      const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', version];
      report(`${scenario} (${version})`, await runSuite(suite, args), EXPECTED_FAILURES[scenario]);
    }
  }
  report('authorization', await checkAuthorization(suite, server, email));
} finally {
  await cleanUp();
}
