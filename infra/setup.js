// Makes a checkout ready to run: installs its packages and builds it, each only when out of date.
// It imports nothing that needs installing, and prints only to standard error.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const SOURCES = ['services', 'shared', 'infra'];
const BUILD_STAMP = 'dist/.sources';
const LOCK = '.setup.lock';

function fail(message) {
  console.error(message);
  process.exit(1);
}

function read(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

function run(command, args, advice) {
  if (spawnSync(command, args, { stdio: ['ignore', 2, 2] }).status !== 0) fail(advice);
}

function lockedPackages(lockFile) {
  return JSON.parse(read(lockFile) || '{}').packages ?? {};
}

function arePackagesCurrent() {
  // npm writes this record last, so an install that was cut short does not count.
  const installed = lockedPackages('node_modules/.package-lock.json');
  return Object.entries(lockedPackages('package-lock.json')).every(
    ([folder, { version, optional }]) => folder === '' || optional || installed[folder]?.version === version,
  );
}

function sourceStamp() {
  const files = SOURCES.flatMap((top) =>
    readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => `${top}/${name}`),
  );
  const hash = createHash('sha256');
  for (const file of [...files.toSorted(), 'tsconfig.json', 'package-lock.json']) {
    if (statSync(file).isFile()) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function isRunning(pid) {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two commands typed one after the other in a fresh clone must not install over each other. */
async function takeLock() {
  for (;;) {
    try {
      writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
      process.on('exit', () => rmSync(LOCK, { force: true }));
      return;
    } catch (error) {
      if (error.code !== 'EEXIST') fail(`Daymark must be able to write to ${process.cwd()} (${error.code}).`);
    }
    await sleep(200);
    if (!isRunning(Number(read(LOCK)))) rmSync(LOCK, { force: true });
  }
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Daymark needs Node.js 20.19 or later, and this is ${process.version}. See https://nodejs.org.`);
}
process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const stamp = sourceStamp();
if (!arePackagesCurrent() || read(BUILD_STAMP) !== stamp) await takeLock();

if (!arePackagesCurrent()) {
  console.error('Installing packages…');
  // An outer npm command hands down its own options, such as --global or --dry-run.
  const here = ['--global=false', '--location=project', '--dry-run=false', '--prefix=.'];
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  run(
    'npm',
    ['ci', ...here, ...options],
    'The packages could not be installed. Correct the above and run again.',
  );
}
if (read(BUILD_STAMP) !== stamp) {
  console.error('Building…');
  run(process.execPath, ['infra/build.js'], 'The build failed.');
  writeFileSync(BUILD_STAMP, stamp);
}
