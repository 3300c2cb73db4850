// Writes a folder whose bench.js needs only Node and Chromium: no network, npm or compiler.
import { cpSync, rmSync, existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BENCH_FOLDER, buildSite, bundlePages, installPackages, ROOT } from './prepare.js';

/** It loads parts of itself by `require`, so it is copied and not bundled. */
const PLAYWRIGHT = 'playwright-core';
const UNUSED_PARTS = /^(types|lib[\\/]vite)$/;
const WORKER = 'piece-worker';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { site: { type: 'string' } },
});
if (positionals.length !== 1) {
  console.error('Usage: pack.js DIR [--site BUILT_SITE]');
  process.exit(2);
}
const folder = resolve(positionals[0]);
const isEarlierPack = existsSync(join(folder, `${WORKER}.js`)) && existsSync(join(folder, 'pages'));
if (existsSync(folder) && readdirSync(folder).length > 0 && !isEarlierPack) {
  console.error(`${folder} is neither empty nor an earlier pack`);
  process.exit(2);
}

installPackages();
const site = values.site ?? buildSite();
await bundlePages(join(folder, 'pages'));

const { build } = await import('esbuild');
await build({
  entryPoints: {
    bench: join(BENCH_FOLDER, 'packed-bench.js'),
    [WORKER]: join(BENCH_FOLDER, 'models', `${WORKER}.js`),
  },
  outdir: folder,
  bundle: true,
  platform: 'node',
  format: 'esm',
  external: [PLAYWRIGHT],
});
// The `plinth` command, laid out as in its package.
for (const name of ['package.json', 'cli', 'web'])
  cpSync(join(ROOT, name), join(folder, name), { recursive: true });
const playwright = join(ROOT, 'node_modules', PLAYWRIGHT);
cpSync(playwright, join(folder, 'node_modules', PLAYWRIGHT), {
  recursive: true,
  filter: (path) => !UNUSED_PARTS.test(relative(playwright, path)),
});
rmSync(join(folder, 'build/site'), { recursive: true, force: true });
cpSync(site, join(folder, 'build/site'), { recursive: true, dereference: true });
console.log(`Run it with: node ${join(folder, 'bench.js')}`);
