import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import which from 'which';
import { reasonOf, SetupError } from '#shared/platform/setup-error.js';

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
  const prefix = path.join(CACHE, condaPackage.replace(/\W+/g, '-'));
  // Written last, so that an install that was cut short is done again.
  const finished = path.join(prefix, 'installed');
  if (!existsSync(finished)) {
    const conda = findOn(['micromamba', 'mamba', 'conda']);
    if (!conda) return undefined;
    console.error(`Installing ${title} from conda-forge into ${prefix} (once)…`);
    await mkdir(CACHE, { recursive: true });
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await promisify(execFile)(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      ...channel,
      condaPackage,
    ]);
    await writeFile(finished, '');
  }
  return findOn(commands, path.join(prefix, 'bin'));
}

async function fromMakers({ download }: Program): Promise<string | undefined> {
  return download?.(path.join(CACHE, 'downloads'));
}
