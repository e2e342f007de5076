import type { Readable } from 'node:stream';
import type { Context } from 'koa';
import type { Caller } from '#shared/contracts/caller.js';
import { badField } from '#shared/contracts/refusal.js';
import type { TrackingApi } from '#shared/contracts/tracking-api.js';
import { EXPORT_FORMATS } from '#shared/contracts/transfer.js';

export function sendDownload(ctx: Context, fileName: string, contents: Readable): void {
  ctx.attachment(fileName);
  ctx.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
  ctx.body = contents;
}

export async function sendExport(ctx: Context, tracking: TrackingApi, caller: Caller): Promise<void> {
  const format = EXPORT_FORMATS.find((name) => name === (ctx.query.format ?? 'json'));
  if (!format) throw badField('format', `Use one of ${EXPORT_FORMATS.join(', ')}.`);
  sendDownload(ctx, `daymark.${format}`, await tracking.exportAccount({ caller, format }));
}
