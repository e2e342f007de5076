import type { z } from 'zod';
import { dashboardTools } from './dashboard-tools.js';
import { dayTools } from './day-tools.js';
import { entryTools } from './entry-tools.js';
import { topicTools } from './topic-tools.js';

/** Twenty-four is the ceiling, as a model reads them all on every turn: a new ability becomes a field. */
export const TOOLS = { ...topicTools, ...entryTools, ...dayTools, ...dashboardTools };

export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['input']>;
export type ToolOutput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['output']>;

export function isToolName(name: string): name is ToolName {
  return Object.hasOwn(TOOLS, name);
}

export const TOOL_NAMES = Object.keys(TOOLS).filter(isToolName);
