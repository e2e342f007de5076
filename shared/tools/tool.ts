import type { z } from 'zod';
import type { Scope } from '#shared/contracts/caller.js';

/** A tool, declared once for MCP, REST, the web forms and the docs. */
export interface Tool {
  title: string;
  description: string;
  scope: Scope;
  input: z.ZodObject;
  output: z.ZodObject;
}
