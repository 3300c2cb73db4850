// What a checkout needs before it can race. This runs before any package is installed, so it
// imports none at the top.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SCENARIO_PAGES, VIEWERS } from './viewers.js';

export const BENCH_FOLDER = fileURLToPath(new URL('.', import.meta.url));
export const ROOT = join(BENCH_FOLDER, '..', '..');

/** @param {string} folder */
const readPackage = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/**
 * Sends the command's output to stderr, so that stdout holds only the report.
 * @type {(folder: string, command: string, ...parameters: string[]) => void}
 */
function runIn(folder, command, ...parameters) {
  execFileSync(command, parameters, { cwd: folder, stdio: ['inherit', 2, 2] });
}

export function installPackages() {
  if (!existsSync(join(ROOT, 'node_modules', 'playwright-core'))) runIn(ROOT, 'npm', 'ci');
  const current = Object.entries(readPackage(BENCH_FOLDER).dependencies).every(
    ([name, version]) => {
      const folder = join(BENCH_FOLDER, 'node_modules', name);
      return existsSync(folder) && readPackage(folder).version === version;
    },
  );
  if (!current) runIn(BENCH_FOLDER, 'npm', 'ci', '--ignore-scripts');
}

/** Builds the site, and returns its folder. */
export function buildSite() {
  runIn(ROOT, join(ROOT, 'serve.py'), '--build-only');
  return join(ROOT, 'build', 'site');
}

/**
 * Bundles each viewer's script, with F3D's wasm and the packages' versions beside them.
 * @param {string} folder
 */
export async function bundlePages(folder) {
  const { build } = await import('esbuild');
  await build({
    entryPoints: [...Object.keys(VIEWERS), ...SCENARIO_PAGES].map((name) =>
      join(BENCH_FOLDER, 'page', `${name}.js`),
    ),
    outdir: folder,
    bundle: true,
    minify: true,
    format: 'esm',
    logLevel: 'error',
  });
  copyFileSync(join(BENCH_FOLDER, 'node_modules/f3d/dist/f3d.wasm'), join(folder, 'f3d.wasm'));

  writeFileSync(
    join(folder, 'versions.json'),
    JSON.stringify(readPackage(BENCH_FOLDER).dependencies),
  );
}
