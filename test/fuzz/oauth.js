// Right requests to each OAuth endpoint, with live codes and tokens, and then one thing wrong with each.
import { generateKeyPairSync } from 'node:crypto';
import { Agent, request } from 'undici';
import { SCOPES } from '#shared/contracts/caller.js';
import { hashSecret } from '#shared/platform/secrets.js';
import { newEmail, oauthClient, register } from '../support/oauth.js';
import { signedInVisitor } from '../support/visitor.js';
import { mutated, newTally, OPERAND, TEXTS, toJson } from './values.js';

const REQUESTS_A_ROUND = 40;
const REDIRECT = 'http://127.0.0.1/done';
const REDIRECTS = [
  'app://',
  'app:x',
  'http://[',
  'http://127.0.0.1:99999/',
  'javascript:1',
  `${REDIRECT}#x`,
  `${REDIRECT}?é\n`,
];
const FORM = 'application/x-www-form-urlencoded';
const TYPES = [
  'application/json',
  FORM,
  `${FORM}; charset=utf-16`,
  `${FORM}; charset=none`,
  'multipart/form-data',
  ';',
];
const JWK = generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey.export({ format: 'jwk' });

/** As roomy as a browser, since a redirect repeats the longest `state`. */
const dispatcher = new Agent({ maxHeaderSize: 256 * 1024, headersTimeout: 20_000 });

const encode = (text) => encodeURIComponent(text.toWellFormed());

/** As PHP and `qs` write nested values, which is how an operator usually gets into a query. */
function formOf(value, path = '') {
  if (typeof value !== 'object' || value === null) return `${encode(path)}=${encode(String(value))}`;
  const pathOf = (key) => (Array.isArray(value) ? path : path ? `${path}[${key}]` : key);
  return Object.entries(value)
    .map(([key, item]) => formOf(item, pathOf(key)))
    .join('&');
}

function assertionOf(random, clientId, server) {
  const claims = { iss: clientId, sub: clientId, aud: server.url, jti: 'once', exp: 4e9 };
  const parts = [{ alg: 'ES256' }, claims].map((part) => (random.chance(0.6) ? mutated(random, part) : part));
  return [...parts.map(toJson), 'x'.repeat(64)]
    .map((part) => Buffer.from(part).toString('base64url'))
    .join('.');
}

function oddHeaders(random) {
  const text = encode(random.pick(TEXTS).slice(0, 500));
  return random.pick([
    { authorization: `Basic ${Buffer.from(`${random.pick(TEXTS).slice(0, 500)}:%`).toString('base64')}` },
    { authorization: `${random.pick(['Basic', 'Bearer', 'DPoP'])} ${text}` },
    { 'content-type': random.pick(TYPES) },
    { 'content-encoding': random.pick(['gzip', 'br', 'deflate', 'none']) },
    {
      cookie: `_interaction=${text}; _interaction.sig=${text}; _interaction_resume=${text}; _session=${text}`,
    },
    { [random.pick(['accept', 'origin', 'dpop', 'x-forwarded-host', 'x-forwarded-for'])]: text },
  ]);
}

/** Each has its `path`, and one of `query`, `form` and `json`. */
async function rightRequests(server, person, random) {
  const method = random.pick(['none', 'client_secret_post']);
  const metadata = { client_name: 'Helper', redirect_uris: [REDIRECT], token_endpoint_auth_method: method };
  const signing = { ...metadata, token_endpoint_auth_method: 'private_key_jwt', jwks: { keys: [JWK] } };
  const [registered, signer] = [await register(server, metadata), await register(server, signing)];
  const client = oauthClient(server, registered);
  const { refresh_token, access_token } = await client.connect(person);
  const { fields } = await client.authorize(person);
  const consent = (await client.begin(person)).page.url.pathname;
  const own = { client_id: registered.client_id, client_secret: registered.client_secret ?? '' };
  const refresh = { grant_type: 'refresh_token', refresh_token, scope: SCOPES[0] };
  const challenge = { code_challenge: hashSecret(OPERAND), code_challenge_method: 'S256' };
  const query = {
    client_id: own.client_id,
    redirect_uri: REDIRECT,
    response_type: 'code',
    state: 's',
    ...challenge,
  };
  const client_assertion_type = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';
  return () => [
    { path: '/oauth/register', json: metadata },
    { path: '/oauth/register', json: signing },
    { path: '/oauth/register', json: { ...metadata, redirect_uris: [random.pick(REDIRECTS)] } },
    {
      path: '/oauth/authorize',
      query: { ...query, scope: SCOPES[0], resource: fields.resource, prompt: 'consent' },
    },
    { path: '/oauth/authorize', query: { ...query, redirect_uri: random.pick(REDIRECTS), prompt: 'none' } },
    {
      path: `${random.pick(['/oauth/authorize', '/consent', '/.well-known'])}/${encode(random.pick(TEXTS))}`,
      query,
    },
    { path: consent, form: { decision: 'allow', scope: SCOPES }, isSignedIn: true },
    { path: '/oauth/token', form: { grant_type: 'authorization_code', ...own, ...fields } },
    { path: '/oauth/token', form: { ...own, ...refresh } },
    {
      path: '/oauth/token',
      form: {
        ...refresh,
        client_assertion_type,
        client_assertion: assertionOf(random, signer.client_id, server),
      },
    },
    { path: '/oauth/revoke', form: { ...own, token: access_token, token_type_hint: 'access_token' } },
  ];
}

function spoiled(random, { path, query, form, json }) {
  const spoil = (value) => (random.chance(0.75) ? mutated(random, value) : value);
  const headers = {
    'content-type': json ? 'application/json' : FORM,
    ...(random.chance(0.25) && oddHeaders(random)),
  };
  if (query) return { path: `${path}?${formOf(spoil(query))}`, method: 'GET', headers };
  const body = json ? toJson(spoil(json)) : formOf(spoil(form));
  return {
    path,
    method: 'POST',
    headers,
    body: random.chance(0.05) ? `${body.slice(0, random.between(0, 80))}%` : body,
  };
}

async function answerTo(url, options) {
  try {
    const { statusCode, body } = await request(url, { ...options, reset: true, dispatcher });
    return { status: statusCode, text: await body.text() };
  } catch {
    return { status: 'unanswered' };
  }
}

export async function fuzzOAuth(server, random, requests) {
  const tally = newTally();
  const person = await signedInVisitor(server, newEmail());
  for (let made = 0; made < requests; made += REQUESTS_A_ROUND) {
    // Or the allowance for each network would answer nearly all of them.
    await server.passTime(20_000);
    const choices = await rightRequests(server, person, random);
    const session = {
      origin: server.url,
      cookie: [...person.cookies].map((pair) => pair.join('=')).join('; '),
    };
    for (let count = 0; count < REQUESTS_A_ROUND; count++) {
      const right = random.pick(choices());
      const { path, ...sent } = spoiled(random, right);
      const headers = { ...(right.isSignedIn && session), ...sent.headers };
      const { status, text } = await answerTo(server.url + path, { ...sent, headers });
      const isFault = status === 'unanswered' || status >= 500 || text.includes('server_error');
      tally.note(status, isFault, () => `${path.slice(0, 200)} ${JSON.stringify(sent)}`);
    }
  }
  return tally;
}
