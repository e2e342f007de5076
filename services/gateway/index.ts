import type { TrackingApi } from '#shared/contracts/tracking-api.js';
import type { Background } from '#shared/platform/jobs.js';
import type { Platform } from '#shared/platform/platform.js';

export { issueLoginLink, issueToken } from './accounts/accounts.js';
export { createGateway } from './app.js';
export { connectTracking } from './tracking-client.js';

export function gatewayBackground(_platform: Platform, _tracking: TrackingApi): Background {
  return { jobs: [], sweeps: [] };
}
