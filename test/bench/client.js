// A bare MCP caller. The load comes from the same two cores as the servers, so it must cost little.
import { Pool } from 'undici';

export const CURRENT = '2026-07-28';
export const PROTOCOLS = ['2025-11-25', CURRENT];

const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': CURRENT,
  'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1.0.0' },
  'io.modelcontextprotocol/clientCapabilities': {},
};

export function connect(url, protocol = PROTOCOLS[0], connections = 16) {
  const pool = new Pool(url, { connections });
  let id = 0;

  /** Gives the reply's text, and throws unless it is a fresh success. With no `name`, lists the tools. */
  async function send(token, name, args) {
    const method = name ? 'tools/call' : 'tools/list';
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': protocol,
      ...(protocol === CURRENT && { 'mcp-method': method, 'mcp-name': name }),
    };
    const params = { name, arguments: args, _meta: protocol === CURRENT ? ENVELOPE : undefined };
    const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params });
    const response = await pool.request({ path: '/mcp', method: 'POST', headers, body });
    const text = await response.body.text();
    const isGood = name
      ? text.includes('"structuredContent"') && !text.includes('"duplicate":true')
      : text.includes('"pair_tv"');
    if (response.statusCode !== 200 || !isGood)
      throw new Error(`${name ?? method} failed: ${response.statusCode} ${text.slice(0, 400)}`);
    return text;
  }

  async function call(token, name, args = {}) {
    const text = await send(token, name, args);
    return JSON.parse(text.slice(text.indexOf('{'))).result.structuredContent;
  }
  return { send, call, close: () => pool.close() };
}
