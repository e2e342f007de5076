import { type Adapter, type AdapterFactory, errors, Provider } from 'oidc-provider';
import type { Logger } from 'pino';
import { hashSecret } from '#shared/platform/secrets.js';
import { addAccessToken, endConnections, findConnection } from '../accounts/connection-store.js';
import { findToken, revokeToken } from '../accounts/token-store.js';
import { stopIfRefused } from '../http/stalls.js';
import { keepClient } from './client-store.js';
import type { FindClient } from './clients.js';
import { addRecord, consumeRecord, deleteRecord, findRecord, saveRecord } from './record-store.js';
import { ownScopes } from './resource.js';

/** Hosts refresh from several processes at once, and retry when a reply is lost. */
const REFRESH_GRACE_MS = 2 * 60_000;

const seconds = (date: Date) => Math.floor(date.getTime() / 1000);
const nothing = () => Promise.resolve(undefined);

/** `revokeByGrantId` needs no more than this, because ending the grant ends all that it issued. */
const unstored: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

function records(kind: string, graceMs = 0): Adapter {
  return {
    ...unstored,
    upsert: (id, payload, expiresIn = 0) => saveRecord(kind, id, payload, expiresIn),
    destroy: (id) => deleteRecord(kind, id),
    async find(id) {
      const record = await findRecord(kind, id);
      if (!record) return undefined;
      const { payload, consumedAt } = record;
      const isSpent = consumedAt && Date.now() - consumedAt.getTime() >= graceMs;
      return { ...payload, jti: id, ...(isSpent && { consumed: seconds(consumedAt) }) };
    },
  };
}

const codes: Adapter = {
  ...records('AuthorizationCode'),
  async consume(id) {
    stopIfRefused(Provider.ctx);
    if (!(await consumeRecord('AuthorizationCode', id))) throw new errors.InvalidGrant('already used');
  },
};

/**
 * The provider would consume a refresh token before it stores the next. A host whose refresh failed in between
 * still holds the old one, and an outage that outlasted the grace would make its retry look like theft.
 */
export function consumeDeliveredRefreshTokens(provider: Provider, log: Logger): void {
  provider.on('grant.success', (ctx) => {
    const replaced = ctx.oidc.entities.RotatedRefreshToken;
    if (!replaced || !ctx.writable) return;
    consumeRecord('RefreshToken', replaced.jti).catch((err: unknown) =>
      log.warn({ err }, 'a replaced refresh token stays good until its next use'),
    );
  });
}

const assertions: Adapter = {
  ...unstored,
  async upsert(id, payload, expiresIn = 0) {
    if (await addRecord('Assertion', id, payload, expiresIn)) return;
    throw new errors.InvalidClientAuth('client assertion tokens must only be used once');
  },
};

/** Kept beside personal tokens, so that verifying any bearer token is one read. */
const accessTokens: Adapter = {
  ...unstored,
  async upsert(id, { grantId = '', clientId = '', scope = '', exp = 0 }) {
    const token = {
      _id: hashSecret(id),
      scopes: ownScopes(scope.split(' ')),
      expiresAt: new Date(exp * 1000),
    };
    await keepClient(clientId);
    if (!(await addAccessToken(grantId, token))) throw new errors.InvalidGrant('grant not found');
  },
  async find(id) {
    const token = await findToken(hashSecret(id));
    const connection = token?.kind === 'access' && (await findConnection(token.sourceId));
    if (!connection || !token.expiresAt) return undefined;
    const { _id: grantId, accountId, clientId } = connection;
    return { jti: id, grantId, accountId, clientId, exp: seconds(token.expiresAt) };
  },
  destroy: (id) => revokeToken(hashSecret(id)),
};

/** A grant is the connection that the consent page made. */
function grants(resource: string): Adapter {
  return {
    ...unstored,
    async find(id) {
      const connection = await findConnection(id);
      if (!connection) return undefined;
      const { accountId, clientId, scopes, expiresAt } = connection;
      const resources = { [resource]: scopes.join(' ') };
      return { jti: id, accountId, clientId, resources, exp: seconds(expiresAt) };
    },
    async destroy(id) {
      const connection = await findConnection(id);
      if (connection) await endConnections(connection.accountId, { _id: id });
    },
  };
}

export function createAdapter(resource: string, findClient: FindClient): AdapterFactory {
  const adapters: Record<string, Adapter> = {
    // The browser session is Daymark's own. With none of its own, the provider asks the consent page every time.
    Session: unstored,
    Client: { ...unstored, find: findClient },
    Grant: grants(resource),
    Interaction: records('Interaction'),
    AuthorizationCode: codes,
    RefreshToken: records('RefreshToken', REFRESH_GRACE_MS),
    AccessToken: accessTokens,
    ReplayDetection: assertions,
  };
  return (kind) => adapters[kind] ?? unstored;
}
