import { Refusal } from '#shared/contracts/refusal.js';
import type { TrackingApi } from '#shared/contracts/tracking-api.js';
import type { Background } from '#shared/platform/jobs.js';
import type { Platform } from '#shared/platform/platform.js';

export { createTrackingApp } from './app.js';

export function createTracking(_platform: Platform): { api: TrackingApi; background: Background } {
  const api: TrackingApi = {
    callTool: () => Promise.reject(new Refusal('not_found', 'There are no tools yet.')),
    openAccount: () => Promise.resolve(),
    deleteAccount: () => Promise.resolve(),
  };
  return { api, background: { jobs: [], sweeps: [] } };
}
