// The MCP App that draws `show_dashboard` inside a chat.
import { createHash } from 'node:crypto';
import {
  type CallToolResult,
  type ReadResourceResult,
  ResourceNotFoundError,
} from '@modelcontextprotocol/server';
import type { Caller } from '#shared/contracts/caller.js';
import { inlineMeta, renderInlinePage } from '#shared/views/pages/inline.js';
import type { Gateway } from '../gateway.js';
import type { Bearer } from '../accounts/credentials.js';
import { successResult } from './results.js';

const PAGE = renderInlinePage();
const VIEW_URI = /^ui:\/\/daymark\/dashboard-[\da-f]{12}\.html$/;

export const INLINE_TOOL = 'show_dashboard';

export const INLINE_RESOURCE = {
  // Hosts keep a resource by its address, so the address changes with the page.
  uri: `ui://daymark/dashboard-${createHash('sha256').update(PAGE).digest('hex').slice(0, 12)}.html`,
  name: 'dashboard',
  title: 'Dashboard',
  mimeType: 'text/html;profile=mcp-app',
};

/** Any hash is answered: a host may hold the tool list of the release before. */
export function readInlineView({ config }: Gateway, bearer: Bearer, uri: string): ReadResourceResult {
  if (!VIEW_URI.test(uri)) throw new ResourceNotFoundError(uri);
  const ui = {
    csp: { connectDomains: [], resourceDomains: [] },
    prefersBorder: false,
    // ChatGPT requires a domain. Claude refuses any but one of its own making, and needs none.
    ...(bearer.isChatGpt && { domain: new URL(config.PUBLIC_URL).origin }),
  };
  return { contents: [{ uri, mimeType: INLINE_RESOURCE.mimeType, text: PAGE, _meta: { ui } }] };
}

/** The tool's usual result, with the drawn cards where only the view sees them. */
export async function showInline(
  { tools, tracking }: Gateway,
  caller: Caller,
  args: unknown,
): Promise<CallToolResult> {
  const output = await tools.call(caller, INLINE_TOOL, args);
  const { accountId } = caller;
  const screen = await tracking.readScreen({
    accountId,
    dashboardId: output.dashboard.id,
    audience: 'owner',
  });
  return { ...successResult(output), _meta: screen && inlineMeta(screen.dashboard) };
}
