// Bundles web/ and the WebAssembly modules in build/wasm into the static site, build/site.
// CMake gives the folders of Emscripten, and of cglm's and stb's headers, and 1 if it trimmed
// Emscripten's runtime.
import { createHash } from 'node:crypto';
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { build, transformSync } from 'esbuild';
import { noticesText } from './notices.js';
import { squeeze, withoutUnused } from './shrink.js';

process.chdir(`${import.meta.dirname}/..`);
const SITE = 'build/site';
const [emscripten, cglm, stb, trimmed] = process.argv.slice(2);

/** As a string in code. @param {string} path */
const styleText = (path) =>
  JSON.stringify(transformSync(readFileSync(path), { loader: 'css', minify: true }).code);

/** @param {Record<string, string>} entryPoints @param {import('esbuild').BuildOptions} [more] */
const bundle = (entryPoints, more) =>
  build({
    absWorkingDir: process.cwd(),
    entryPoints,
    outdir: SITE,
    bundle: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: 'es2022',
    // Libraries name these for the case that they run under Node.
    external: ['node:*'],
    logLevel: 'warning',
    define: {
      SHADOW_STYLE: styleText('web/element/shadow.css'),
      GIZMO_STYLE: styleText('web/element/full/gizmo.css'),
      OVERLAY_STYLE: styleText('web/element/full/survey/overlay.css'),
    },
    plugins: [withoutUnused(trimmed === '1')],
    ...more,
  });

const lazyBundles = globSync('web/loader/worker/lazy/*.js').map((path) => [
  `plinth-${parse(path).name}`,
  path,
]);

rmSync(SITE, { recursive: true, force: true });
const bundles = await Promise.all([
  bundle({
    'plinth-viewer': 'web/element/plinth-viewer.js',
    'plinth-full': 'web/element/full/features.js',
    ...Object.fromEntries(lazyBundles),
    'plinth-client': 'web/embed/client.js',
    app: 'web/app/main.js',
    embed: 'web/embed/main.js',
    pong: 'web/pong/main.js',
  }),
  bundle({ app: 'web/app/app.css', pong: 'web/pong/pong.css' }),
  // A classic script, which a worker on another origin can import.
  bundle({ 'plinth-worker': 'web/loader/worker/main.js' }, { format: 'iife' }),
]);
for (const name of ['embed', 'plinth-worker']) await squeeze(`${SITE}/${name}.js`);
for (const name of ['engine', 'engine-full', 'import', 'toolkit'])
  cpSync(`build/wasm/${name}.wasm`, `${SITE}/plinth-${name}.wasm`);
cpSync('build/wasm/pong.wasm', `${SITE}/pong.wasm`);
cpSync(
  new URL(import.meta.resolve('draco3dgltf/draco_decoder_gltf.wasm')),
  `${SITE}/plinth-draco.wasm`,
);
for (const name of globSync('*.{html,json}', { cwd: 'web' }))
  cpSync(`web/${name}`, `${SITE}/${name}`);
cpSync('assets', `${SITE}/assets`, { recursive: true });

// The service worker changes with any file that it keeps, which is how browsers learn of a version.
const exclude = ['{embed,pong,plinth-client}.*', 'assets/samples'];
const files = globSync('**/*.*', { cwd: SITE, exclude }).sort();
const hash = createHash('sha256');
for (const path of files) hash.update(readFileSync(`${SITE}/${path}`));
await bundle(
  { 'service-worker': 'web/offline/service-worker.js' },
  { format: 'iife', define: { APP: JSON.stringify({ version: hash.digest('hex'), files }) } },
);

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
writeFileSync(`${SITE}/notices.txt`, noticesText(inputs, { emscripten, cglm, stb }));
