// Compiles the services to dist/, and bundles what browsers load to dist/assets/.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const tsc = path.join(root, 'node_modules/typescript/bin/tsc');

// What a deleted or renamed source left behind would still run, if it was a migration.
rmSync(path.join(root, 'dist'), { recursive: true, force: true });
execFileSync(process.execPath, [tsc, '--noCheck'], { cwd: root, stdio: 'inherit' });

// Each file directly inside a folder named "assets" is served; its subfolders hold what those files import.
const assets = ['services', 'shared']
  .flatMap((folder) => readdirSync(path.join(root, folder), { recursive: true, withFileTypes: true }))
  .filter((file) => file.isFile() && path.basename(file.parentPath) === 'assets')
  .map((file) => path.join(file.parentPath, file.name));

await build({
  entryPoints: assets,
  entryNames: '[name]',
  outdir: path.join(root, 'dist/assets'),
  bundle: true,
  minify: true,
  // Televisions from 2020 run Chromium 68.
  target: 'chrome68',
  external: ['/assets/*'],
  loader: { '.svg': 'copy', '.png': 'copy', '.webmanifest': 'copy', '.woff2': 'copy' },
  logLevel: 'warning',
});
