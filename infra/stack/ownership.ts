import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { codeOf } from '#shared/platform/setup-error.js';
import type { StoreFolders } from './folders.js';

const ownerSchema = z.object({
  pid: z.number(),
  /** A server keeps the stores until it is stopped; a command, for a moment. */
  role: z.enum(['server', 'command']),
  url: z.string(),
  /** Whether the stores are up. */
  isReady: z.boolean(),
});

export type Owner = z.output<typeof ownerSchema>;

export type Claim = { status: 'ours'; release: () => void } | { status: 'taken'; owner?: Owner };

/**
 * One process at a time runs the stores of a data folder. It holds a socket there and tells any caller about
 * itself. A socket that nobody answers was left by a crash, so no lock ever needs clearing by hand.
 */
export async function claimFolder(folders: StoreFolders, describeSelf: () => Owner): Promise<Claim> {
  const socketPath = path.join(folders.sockets, 'owner.sock');
  const server = createServer((caller) => caller.on('error', () => {}).end(JSON.stringify(describeSelf())));
  try {
    await once(server.listen(socketPath), 'listening');
    return { status: 'ours', release: () => void server.close() };
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
  }
  try {
    return { status: 'taken', owner: ownerSchema.parse(await json(connect(socketPath))) };
  } catch (error) {
    if (codeOf(error) === 'ECONNREFUSED') await rm(socketPath, { force: true });
    return { status: 'taken' };
  }
}
