import type { CallToolResult } from '@modelcontextprotocol/server';
import type { RefusalData } from '#shared/contracts/refusal.js';
import type { Config } from '#shared/platform/config.js';
import { forChatGpt } from '#shared/tools/chatgpt-wording.js';
import type { Bearer } from '../accounts/credentials.js';
import { stepUpChallenge } from '../http/bearer-challenge.js';

/** Some hosts show their model only the text, and some only the structured content, so each has it all. */
export function successResult(output: { message: string }): CallToolResult {
  const { message, ...data } = output;
  return {
    content: [{ type: 'text', text: `${message}\n${JSON.stringify(data)}` }],
    structuredContent: output,
  };
}

/** With no structured content, which 1.x clients would check against the output schema. */
export function errorResult(
  config: Config,
  bearer: Bearer,
  { code, message, fields, scope }: RefusalData,
): CallToolResult {
  const text = [`${code}: ${message}`, ...fields.map((field) => `${field.path}: ${field.message}`)].join(
    '\n',
  );
  return {
    isError: true,
    content: [{ type: 'text', text: bearer.isChatGpt ? forChatGpt(text) : text }],
    ...(scope && { _meta: { 'mcp/www_authenticate': [stepUpChallenge(config, bearer, scope)] } }),
  };
}
