import { Router } from '@koa/router';
import { serveAsset } from './asset-route.js';

export function pageRoutes(): Router {
  const router = new Router();
  router.get('/assets/:name', serveAsset);
  return router;
}
