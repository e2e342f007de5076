// The same job, built as the guides show: one Koa process, an McpServer for each request, a token lookup for
// each call, and figures aggregated from the entries on each read. It has no undo and no duplicate guard.
import { createHash } from 'node:crypto';
import { bodyParser } from '@koa/bodyparser';
import { Router } from '@koa/router';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { Redis } from 'ioredis';
import Koa from 'koa';
import mongoose from 'mongoose';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { TOOLS } from '#shared/tools/catalog.js';
import { HINTS } from '#shared/tools/hints.js';
import { INSTRUCTIONS } from '#shared/tools/instructions.js';
import { HANDLERS, Token } from './baseline-tools.js';

const { PORT, MONGODB_URI, REDIS_URL, RATE_LIMIT_PER_MINUTE } = process.env;

await mongoose.connect(MONGODB_URI, { writeConcern: { w: 'majority', journal: true } });
await Promise.all(Object.values(mongoose.models).map((model) => model.init()));
const limiter = new RateLimiterRedis({
  storeClient: new Redis(REDIS_URL),
  points: Number(RATE_LIMIT_PER_MINUTE),
  duration: 60,
});

const handler = createMcpHandler(({ authInfo }) => {
  const server = new McpServer({ name: 'baseline', version: '1.0.0' }, { instructions: INSTRUCTIONS });
  for (const [name, { title, description, input, output }] of Object.entries(TOOLS)) {
    const config = { title, description, inputSchema: input, outputSchema: output, annotations: HINTS[name] };
    server.registerTool(name, config, async (args) => {
      const result = await HANDLERS[name](authInfo.extra.accountId, args);
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    });
  }
  return server;
});
const serve = toNodeHandler(handler);

const router = new Router().post('/mcp', bodyParser(), async (ctx) => {
  const token = ctx.get('Authorization').replace('Bearer ', '');
  const found = await Token.findOne({ hash: createHash('sha256').update(token).digest('hex') }).lean();
  if (!found) ctx.throw(401);
  await limiter.consume(found.accountId);
  ctx.req.auth = { token, clientId: 'bench', scopes: [], extra: { accountId: found.accountId } };
  ctx.respond = false;
  await serve(ctx.req, ctx.res, ctx.request.body);
});

new Koa().use(router.routes()).listen(Number(PORT), '127.0.0.1', () => console.log('listening'));
