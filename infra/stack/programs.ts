import { execFile } from 'node:child_process';
import { mkdir, symlink } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import which from 'which';
import { newId } from '#shared/platform/ids.js';
import { codeOf, reasonOf, SetupError } from '#shared/platform/setup-error.js';

export interface Program {
  title: string;
  /** Any of these will do, the first for choice. */
  commands: string[];
  condaPackage: string;
  /** Fetches it from its makers, and gives the path of the command. */
  download?: (folder: string) => Promise<string>;
  advice: string;
}

export const CACHE = envPaths('daymark', { suffix: '' }).cache;

function findOn(commands: string[], searchPath = process.env.PATH): string | undefined {
  return commands
    .map((command) => which.sync(command, { path: searchPath, nothrow: true }) ?? undefined)
    .find(Boolean);
}

/** The program's path: on PATH, else from conda-forge, else from its makers. What is fetched is kept. */
export async function findProgram(program: Program, { searchPath = true } = {}): Promise<string> {
  const onPath = searchPath && findOn(program.commands);
  if (onPath) return onPath;

  const problems: string[] = [];
  for (const fetch of [fromConda, fromMakers]) {
    try {
      const fetched = await fetch(program);
      if (fetched) return fetched;
    } catch (error) {
      problems.push(reasonOf(error));
    }
  }
  const missing = `${program.title} is not installed: ${program.commands.join(' or ')} is not on PATH.`;
  throw new SetupError([missing, ...problems, program.advice].join('\n'));
}

async function fromConda({ title, commands, condaPackage }: Program): Promise<string | undefined> {
  const installed = path.join(CACHE, condaPackage.replace(/\W+/g, '-'));
  if (!existsSync(installed)) {
    const conda = findOn(['micromamba', 'mamba', 'conda']);
    if (!conda) return undefined;
    console.error(`Installing ${title} from conda-forge into ${CACHE} (once)…`);
    await mkdir(CACHE, { recursive: true });
    // Linked into place when whole, so that an install that is cut short, or runs beside another, does no harm.
    const prefix = newId(installed);
    const options = [
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
    ];
    await promisify(execFile)(conda, ['create', ...options, condaPackage]);
    await symlink(prefix, installed).catch((error: unknown) => {
      if (codeOf(error) !== 'EEXIST') throw error;
    });
  }
  return findOn(commands, path.join(installed, 'bin'));
}

async function fromMakers({ download }: Program): Promise<string | undefined> {
  return download?.(path.join(CACHE, 'downloads'));
}
