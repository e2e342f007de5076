import type { RouterContext } from '@koa/router';
import type { TrackingApi } from '#shared/contracts/tracking-api.js';
import type { Platform } from '#shared/platform/platform.js';

/** What each feature of the gateway is given. */
export interface Gateway extends Platform {
  tracking: TrackingApi;
}

export interface RequestState {
  requestId: string;
}

export type Context<State = object> = RouterContext<RequestState & State>;
