import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect } from 'chai';
import { Fault } from '#infra/check/request.js';
import { checkDeployment } from '#infra/check/steps.js';
import { daymark, freePort, sharedServer } from '../support/index.js';

describe('daymark check', () => {
  let server;
  let proxy;
  let misbehave;

  before(async () => {
    server = await sharedServer();
    proxy = createServer((request, response) => {
      if (misbehave(request, response)) return;
      const target = new URL(request.url, server.url);
      const passed = forward(target, { method: request.method, headers: request.headers }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      });
      request.pipe(passed);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  });
  after(() => proxy.close().closeAllConnections());

  async function faultOf(url, token) {
    const passed = [];
    try {
      for await (const { step } of checkDeployment(new URL('/mcp', url), token)) passed.push(step);
    } catch (error) {
      if (error instanceof Fault) return `${error.step}: ${error.message} ${error.fix}`;
      throw error;
    }
    throw new Error(`It passed: ${passed.join(', ')}`);
  }

  function behindProxy(behaviour) {
    misbehave = behaviour;
    return faultOf(`http://127.0.0.1:${proxy.address().port}`);
  }

  it('passes a working server step by step, and does not print the token', async () => {
    const { token } = await server.newAccount({ connect: false });
    const { code, stdout } = await daymark(['check', server.url, '--token', token]);
    expect(code).to.equal(0);
    expect([...stdout.matchAll(/^ok +([^:]+)/gm)].map((match) => match[1])).to.deep.equal([
      'Challenge',
      'Discovery',
      'Server metadata',
      'OAuth endpoints',
      'Tool call',
    ]);
    expect(stdout).not.to.include(token);
  });

  it('fails with the fix when nothing listens', async () => {
    const { code, stdout } = await daymark(['check', `127.0.0.1:${await freePort()}/mcp`]);
    expect(code).to.equal(1);
    expect(stdout).to.match(/FAIL .*ECONNREFUSED.*\n +Fix: Start Daymark/);
  });

  it('tells a refused token from one that lacks a scope', async () => {
    expect(await faultOf(server.url, 'dmk_unknown')).to.match(/^Tool call: the token was refused/);
    const { token } = await server.newAccount({ scopes: ['dashboards:write'], connect: false });
    expect(await faultOf(server.url, token)).to.include('tracking:read');
  });

  it('names PUBLIC_URL when the server takes itself for another address', async () => {
    expect(await behindProxy(() => false)).to.include(
      `Set PUBLIC_URL=http://127.0.0.1:${proxy.address().port}`,
    );
  });

  it('tells what a proxy does wrong', async () => {
    const answering = (status, headers) =>
      behindProxy((_, response) => response.writeHead(status, headers).end());
    expect(await answering(302, { location: '/login' })).to.include('redirects to /login');
    expect(await answering(401)).to.include('WWW-Authenticate');
    expect(await answering(502)).to.include('running behind the proxy');
    const challenge = `Bearer resource_metadata="http://127.0.0.1:${proxy.address().port}/.well-known/hidden"`;
    expect(await answering(401, { 'www-authenticate': challenge })).to.match(
      /^Discovery: .*pass \/\.well-known\//,
    );
  });
});
