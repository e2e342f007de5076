import { connect } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { startDaemon, type Daemon } from './daemon.js';
import type { StoreFolders } from './folders.js';
import { findProgram, type Program } from './programs.js';
import { isListening } from './sockets.js';

export const VALKEY: Program = {
  title: 'Redis',
  commands: ['valkey-server', 'redis-server'],
  condaPackage: 'valkey-server',
  advice: 'Install it with `sudo apt-get install redis-server` or `brew install valkey`, or set REDIS_URL.',
};

/** The socket's path, which is also how REDIS_URL names it. */
export function valkeySocket(folders: StoreFolders): string {
  return path.join(folders.sockets, 'redis.sock');
}

/** It saves nothing to disk, since MongoDB holds all that matters. */
export async function startValkey(folders: StoreFolders, moreArgs: string[] = []): Promise<Daemon> {
  // One that outlived a hard kill answers by hanging up. Most often there is none, and the connection fails.
  await text(connect(valkeySocket(folders)).end('SHUTDOWN NOSAVE\r\n')).catch(() => {});
  return startDaemon({
    command: await findProgram(VALKEY),
    args: [
      ['--port', '0'],
      ['--unixsocket', valkeySocket(folders)],
      ['--unixsocketperm', '700'],
      ['--save', ''],
      ['--maxmemory-policy', 'noeviction'],
      moreArgs,
    ].flat(),
    cwd: folders.sockets,
    logFile: path.join(folders.data, 'redis.log'),
    isReady: () => isListening(valkeySocket(folders)),
  });
}
