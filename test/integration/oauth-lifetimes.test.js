import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { expect } from 'chai';
import { newSecret } from '#shared/platform/secrets.js';
import { startDocumentHost } from '../support/document-host.js';
import { HOSTS } from '../support/hosts.js';
import { sharedServer, startServer } from '../support/index.js';
import {
  collectionsHolding,
  newEmail,
  newOAuthClient,
  oauthClient,
  register,
  statusWith,
} from '../support/oauth.js';
import { newVisitor, signedInAs, signedInVisitor } from '../support/visitor.js';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

describe('OAuth over time', () => {
  let server;
  let documents;
  let person;
  let host;

  before(async () => {
    documents = await startDocumentHost();
    server = await startServer({
      env: { NODE_EXTRA_CA_CERTS: documents.certificateFile, CLIENT_METADATA_ALLOWED_IPS: '127.0.0.1' },
    });
  });
  beforeEach(async () => {
    person = await signedInVisitor(server, newEmail());
    host = await newOAuthClient(server);
  });
  after(() => server.stop());

  const pass = (milliseconds) => server.setClock(server.now().getTime() + milliseconds);
  const status = (tokens) => statusWith(server.url, tokens.access_token);

  describe('a code', () => {
    it('works only with its own verifier, redirect and client', async () => {
      const { fields } = await host.authorize(person);
      const answers = [
        await host.exchange({ ...fields, code_verifier: newSecret() }),
        await host.exchange({ ...fields, redirect_uri: 'https://host.example/other' }),
        await (await newOAuthClient(server)).exchange(fields),
      ];
      expect(answers.map(({ error }) => error)).to.deep.equal(Array(3).fill('invalid_grant'));
      expect((await host.exchange(fields)).status).to.equal(200);
    });

    it('works once, and a second use ends what the first was given', async () => {
      const { fields } = await host.authorize(person);
      const tokens = await host.exchange(fields);
      expect(await status(tokens)).to.equal(200);
      expect((await host.exchange(fields)).error).to.equal('invalid_grant');
      expect(await status(tokens)).to.equal(401);
    });

    it('serves at most one of several parallel exchanges', async () => {
      const { fields } = await host.authorize(person);
      const answers = await Promise.all(Array.from({ length: 6 }, () => host.exchange(fields)));
      expect(answers.filter(({ error }) => error === 'invalid_grant').length).to.be.at.least(5);
    });

    it('expires', async () => {
      const { fields } = await host.authorize(person);
      await pass(6 * MINUTE);
      expect((await host.exchange(fields)).error).to.equal('invalid_grant');
    });
  });

  describe('tokens', () => {
    it('expire after an hour, though cached, and are then refreshed', async () => {
      const tokens = await host.connect(person);
      await pass(58 * MINUTE);
      expect(await status(tokens)).to.equal(200);
      await pass(3 * MINUTE);
      expect(await status(tokens)).to.equal(401);
      expect(await status(await host.refresh(tokens.refresh_token))).to.equal(200);
    });

    it('survive parallel refreshes, whichever answer the host keeps', async () => {
      const { refresh_token } = await host.connect(person);
      const answers = await Promise.all(Array.from({ length: 8 }, () => host.refresh(refresh_token)));
      expect(await Promise.all(answers.map(status))).to.deep.equal(Array(8).fill(200));
      expect(answers.map((answer) => answer.refresh_token)).not.to.include(refresh_token);
      await pass(61 * MINUTE);
      for (const answer of [answers[0], answers[7]]) {
        expect(await status(await host.refresh(answer.refresh_token))).to.equal(200);
      }
    });

    it('all end when a refresh token is reused after the grace, which a retry does not extend', async () => {
      const first = await host.connect(person);
      const second = await host.refresh(first.refresh_token);
      await pass(1.5 * MINUTE);
      expect(await status(await host.refresh(first.refresh_token))).to.equal(200);
      await pass(MINUTE);
      expect(await status(second)).to.equal(200);
      expect((await host.refresh(first.refresh_token)).error).to.equal('invalid_grant');
      expect(await status(second)).to.equal(401);
      expect((await host.refresh(second.refresh_token)).error).to.equal('invalid_grant');
    });

    it('are revoked by their own client, and by no other', async () => {
      const tokens = await host.connect(person);
      await (await newOAuthClient(server)).revoke(tokens.refresh_token);
      expect(await status(tokens)).to.equal(200);
      expect((await host.revoke(tokens.access_token)).status).to.equal(200);
      expect(await status(tokens)).to.equal(401);

      const renewed = await host.refresh(tokens.refresh_token);
      expect(await status(renewed)).to.equal(200);
      await host.revoke(renewed.refresh_token);
      expect(await status(renewed)).to.equal(401);
      expect((await host.refresh(tokens.refresh_token)).error).to.equal('invalid_grant');
    });

    it('do not outlive a revocation that races with refreshes', async () => {
      const { refresh_token } = await host.connect(person);
      const racing = Array.from({ length: 8 }, () => host.refresh(refresh_token));
      await host.revoke(refresh_token);
      expect(await Promise.all((await Promise.all(racing)).map(status))).to.deep.equal(Array(8).fill(401));
    });

    it('are neither stored nor logged as they are, nor is any other secret', async () => {
      const registered = await register(server, HOSTS['claude.ai'].metadata);
      const client = oauthClient(server, registered);
      const { fields } = await client.authorize(person);
      const { access_token, refresh_token } = await client.exchange(fields);
      const { token, email } = await server.newAccount({ connect: false });
      const link = new URL(await server.loginLink(email)).searchParams.get('token');
      const session = person.cookies.get('daymark_session');
      const secrets = [
        registered.client_secret,
        fields.code,
        access_token,
        refresh_token,
        token,
        link,
        session,
      ];
      expect(await collectionsHolding(server.db, secrets)).to.deep.equal([]);
      for (const secret of secrets) expect(server.output).not.to.include(secret);
    });

    it('keep a connection alive for as long as it is used, and no longer', async () => {
      let tokens = await host.connect(person);
      for (let months = 0; months < 20; months += 5) {
        await pass(150 * DAY);
        tokens = await host.refresh(tokens.refresh_token);
        expect(await status(tokens)).to.equal(200);
      }
      await pass(181 * DAY);
      expect((await host.refresh(tokens.refresh_token)).error).to.equal('invalid_grant');
    });
  });

  describe('a metadata document', () => {
    function publish(fields) {
      const path = `/${randomUUID()}.json`;
      const document = { ...HOSTS['Claude Code'].metadata, client_id: documents.url + path, ...fields };
      documents.pages.set(path, document);
      return { path, document, client: oauthClient(server, document) };
    }

    it('stands in for registration, with any port on a portless redirect', async () => {
      const { client } = publish({ redirect_uris: ['http://localhost/callback'] });
      const { page, fields } = await client.authorize(person, {
        redirect_uri: 'http://localhost:50123/callback',
      });
      expect(page.html).to.include(`Its name comes from ${new URL(documents.url).host}`);
      expect(await status(await client.exchange(fields))).to.equal(200);
    });

    it('is fetched once, followed when it changes, and kept when its address goes down', async () => {
      const { path, document, client } = publish();
      await client.connect(person);
      expect(documents.requests.filter((url) => url === path)).to.have.length(1);

      document.client_name = 'Renamed';
      await pass(6 * MINUTE);
      expect((await client.begin(person)).page.html).to.include('Renamed');

      for (const broken of [(response) => response.writeHead(503).end(), { client_id: document.client_id }]) {
        documents.pages.set(path, broken);
        await pass(DAY);
        expect(await status(await client.connect(person))).to.equal(200);
      }
    });

    it('is refused if it is wrong, large, slow or elsewhere', async () => {
      const moved = publish();
      documents.pages.set(moved.path, (response) =>
        response.writeHead(302, { location: '/moved.json' }).end(),
      );
      const slow = publish();
      documents.pages.set(slow.path, (response) => response.write('{'));
      const mistaken = publish();
      documents.pages.set(mistaken.path, publish().document);
      const bad = [
        moved,
        slow,
        mistaken,
        publish({ padding: 'x'.repeat(20_000) }),
        publish({ token_endpoint_auth_method: 'client_secret_post' }),
        publish({ redirect_uris: ['http://host.example/cb'] }),
      ];
      const begun = await Promise.all(bad.map(({ client }) => client.begin(newVisitor(server))));
      expect(begun.map(({ page }) => page.status)).to.deep.equal(Array(6).fill(400));
      expect(documents.requests).not.to.include('/moved.json');
    });

    it('is not fetched from this machine under default settings', async () => {
      const usual = await sharedServer();
      const { document } = publish();
      const before = documents.connections;
      for (const name of ['127.0.0.1', 'localhost']) {
        const client_id = document.client_id.replace('127.0.0.1', name);
        const { page } = await oauthClient(usual, { ...document, client_id }).begin(newVisitor(usual));
        expect(page.status).to.equal(400);
      }
      expect(documents.connections).to.equal(before);
    });

    describe('with private_key_jwt', () => {
      const newKeys = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
      let keys;
      let signing;

      before(() => {
        keys = newKeys();
        documents.pages.set('/jwks.json', {
          keys: [{ ...keys.publicKey.export({ format: 'jwk' }), kid: 'one' }],
        });
        const jwks_uri = `${documents.url}/jwks.json`;
        signing = { ...HOSTS.ChatGPT.metadata, token_endpoint_auth_method: 'private_key_jwt', jwks_uri };
      });

      function assertion({ client_id }, { key = keys.privateKey, aud = `${server.url}/oauth/token` } = {}) {
        const exp = Math.floor(server.now() / 1000) + 60;
        const parts = [
          { alg: 'RS256', kid: 'one' },
          { iss: client_id, sub: client_id, aud, exp, jti: randomUUID() },
        ];
        const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
        return {
          client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
          client_assertion: `${signed}.${sign('sha256', Buffer.from(signed), key).toString('base64url')}`,
        };
      }

      it('needs a new assertion, for this server, signed with a published key', async () => {
        const { document, client } = publish(signing);
        const { fields } = await client.authorize(person);
        const wrongKey = assertion(document, { key: newKeys().privateKey });
        for (const proof of [{}, wrongKey, assertion(document, { aud: 'https://other.example' })]) {
          expect((await client.exchange({ ...fields, ...proof })).error).to.equal('invalid_client');
        }
        const proof = assertion(document);
        const { refresh_token } = await client.exchange({ ...fields, ...proof });
        expect((await client.refresh(refresh_token, proof)).error).to.equal('invalid_client');
        const forIssuer = assertion(document, { aud: server.url });
        expect(await status(await client.refresh(refresh_token, forIssuer))).to.equal(200);
      });

      it('takes either method from a document that offers both, as ChatGPT does', async () => {
        const offered = { token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'] };
        const { document, client } = publish({ ...signing, ...offered });
        for (const proof of [{}, assertion(document)]) {
          const { fields } = await client.authorize(person);
          expect(await status(await client.exchange({ ...fields, ...proof }))).to.equal(200);
        }
      });
    });
  });

  describe('registered clients', () => {
    it('are dropped after a week if they never collect a token', async () => {
      const idle = await newOAuthClient(server);
      await host.connect(person);
      await pass(8 * DAY);
      expect((await idle.begin(person)).page.status).to.equal(400);
      expect((await host.begin(person)).page.status).to.equal(200);
    });

    it('are bounded: the oldest unused ones make room, and those in use stay', async () => {
      await host.connect(person);
      const clients = server.db.collection('oauth_clients');
      const start = server.now().getTime() - MINUTE;
      await clients.insertMany(
        Array.from({ length: 10_000 }, (_, n) => ({ unusedSince: new Date(start + n) })),
      );
      const newest = await newOAuthClient(server);
      expect(await clients.countDocuments({ unusedSince: { $exists: true } })).to.equal(10_000);
      await clients.deleteMany({ description: { $exists: false } });
      for (const client of [host, newest]) expect((await client.begin(person)).page.status).to.equal(200);
    });

    it('are refused for a minute once one network has registered 300', async () => {
      const counted = { key: /^registrations:/ };
      await server.db.collection('sign_in_counters').updateMany(counted, { $set: { points: 299 } });
      expect((await register(server, HOSTS.Codex.metadata)).status).to.equal(201);
      expect((await register(server, HOSTS.Codex.metadata)).status).to.equal(429);
      await pass(MINUTE);
      expect((await register(server, HOSTS.Codex.metadata)).status).to.equal(201);
    });
  });

  it('signs nobody out when the keys are rotated, not even in the middle of a consent', async () => {
    const tokens = await host.connect(person);
    const { page } = await host.begin(person);
    await server.restart({ SECRET_KEYS: `${newSecret()},${server.env.SECRET_KEYS}` });
    const { leftFor } = await person.post(page.url, { decision: 'allow', scope: 'tracking:read' });
    expect(leftFor.searchParams.has('code')).to.equal(true);

    await server.restart({ SECRET_KEYS: server.env.SECRET_KEYS.split(',')[0] });
    expect(await signedInAs(person)).to.be.a('string');
    expect(await status(tokens)).to.equal(200);
    expect(await status(await host.refresh(tokens.refresh_token))).to.equal(200);
  });
});
