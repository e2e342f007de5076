import { randomUUID } from 'node:crypto';
import { SCOPES } from '#shared/contracts/caller.js';
import { hashSecret, newSecret } from '#shared/platform/secrets.js';

export const newEmail = () => `owner-${randomUUID()}@example.com`;

const defined = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

async function answerOf(response) {
  const text = await response.text();
  return { status: response.status, ...(text && JSON.parse(text)) };
}

export async function register(server, metadata) {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(metadata),
  };
  return answerOf(await fetch(`${server.url}/oauth/register`, request));
}

/** An OAuth client that sends exactly what it is told to. `client` is a registration's answer, or made up. */
export function oauthClient(server, client) {
  async function post(path, fields) {
    const isBasic = client.token_endpoint_auth_method === 'client_secret_basic';
    const { client_id, client_secret } = client;
    const response = await fetch(server.url + path, {
      method: 'POST',
      headers: isBasic ? { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` } : {},
      body: defined({ ...(!isBasic && { client_id, client_secret }), ...fields }),
    });
    return answerOf(response);
  }

  /** Opens the authorization address in the person's browser. */
  async function begin(person, changes = {}) {
    const verifier = newSecret();
    const query = {
      client_id: client.client_id,
      redirect_uri: client.redirect_uris[0],
      response_type: 'code',
      scope: SCOPES.join(' '),
      resource: `${server.url}/mcp`,
      state: newSecret(),
      code_challenge: hashSecret(verifier),
      code_challenge_method: 'S256',
      ...changes,
    };
    const page = await person.get(`/oauth/authorize?${defined(query).toString()}`);
    return { page, query, verifier };
  }

  /** Gives the fields that exchange the code, and the redirect that brought it. */
  async function authorize(person, changes, ticked = SCOPES) {
    const { page, query, verifier } = await begin(person, changes);
    if (!page.url.pathname.startsWith('/consent/'))
      throw new Error(`No consent page: ${page.leftFor ?? page.html}`);
    const answer = await person.post(page.url, [
      ['decision', 'allow'],
      ...ticked.map((scope) => ['scope', scope]),
    ]);
    const code = answer.leftFor.searchParams.get('code');
    const { redirect_uri, resource } = query;
    return { page, query, answer, fields: { code, code_verifier: verifier, redirect_uri, resource } };
  }

  const exchange = (fields) => post('/oauth/token', { grant_type: 'authorization_code', ...fields });
  return {
    begin,
    authorize,
    exchange,
    connect: async (...args) => exchange((await authorize(...args)).fields),
    refresh: (refresh_token, more) =>
      post('/oauth/token', { grant_type: 'refresh_token', refresh_token, ...more }),
    revoke: (token) => post('/oauth/revoke', { token }),
  };
}

export async function newOAuthClient(server, metadata) {
  const usual = {
    client_name: 'Helper',
    redirect_uris: ['https://host.example/done'],
    token_endpoint_auth_method: 'none',
  };
  return oauthClient(server, await register(server, { ...usual, ...metadata }));
}

/** A bare tool call, for its status and headers. */
export function callWith(url, token, name = 'list_topics', args = {}) {
  return fetch(`${url}/mcp`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }),
  });
}

export async function statusWith(url, token) {
  const response = await callWith(url, token);
  await response.arrayBuffer();
  return response.status;
}

/** The names of the collections in which any document holds any of the texts. */
export async function collectionsHolding(db, texts) {
  const holding = [];
  for (const collection of await db.collections()) {
    const stored = JSON.stringify(await collection.find().toArray());
    if (texts.some((text) => stored.includes(text))) holding.push(collection.collectionName);
  }
  return holding;
}
