// Takes out of the site's scripts what no page needs. Every embed downloads them.
import { readFileSync, writeFileSync } from 'node:fs';
import { minify } from 'terser';

const LOADERS = /build.wasm.[\w-]+\.mjs$/;

/** @type {[files: RegExp, found: RegExp, replacement: string][]} Finding nothing does no harm. */
const EDITS = [
  // We hand Emscripten's loaders their compiled modules. Saying so lets their fetching be dropped,
  // and with it a URL that a user's bundler would look for in vain.
  [LOADERS, /import\.meta\.url/g, '""'],
  [LOADERS, /if ?\(Module\["(instantiateWasm|locateFile)"\]\)/g, 'if(true)'],
  [LOADERS, /instantiateAsync\(\)\.catch\(\w+\);/, ''],
  // The exports take no arguments: see src/wasm/bridge.h.
  [
    LOADERS,
    /function\(\)\{return\(_pl_\w+=Module\["\w+"\]=(.+?)\)\.apply\(null,arguments\)\}/g,
    '()=>$1()',
  ],
  // Only the command shows it.
  [/element.options\.js$/, /\bhelp: (['"]).*?\1,?/g, ''],
];

/** @type {import('esbuild').Plugin} */
export const withoutUnused = {
  name: 'without-unused',
  setup: ({ onLoad }) =>
    onLoad({ filter: new RegExp(EDITS.map(([files]) => files.source).join('|')) }, ({ path }) => ({
      contents: EDITS.filter(([files]) => files.test(path)).reduce(
        (text, [, found, replacement]) => text.replace(found, replacement),
        readFileSync(path, 'utf8'),
      ),
    })),
};

/** Terser is slower than esbuild, and saves a tenth more. @param {string} path A bundle. */
export async function squeeze(path) {
  const settings = { module: true, ecma: /** @type {const} */ (2020), compress: { passes: 3 } };
  writeFileSync(path, (await minify(readFileSync(path, 'utf8'), settings)).code ?? '');
}
