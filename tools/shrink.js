// Takes out of the site's scripts what no page needs. Every embed downloads them.
import { readFileSync, writeFileSync } from 'node:fs';
import { minify } from 'terser';

const LOADERS = /build.wasm.[\w-]+\.mjs$/;
/** Only these: the full engine takes over the small one's context, on which both keep properties. */
const EMBEDS_LOADERS = /build.wasm.(engine|import)\.mjs$/;
/** All the code that uses a property of what a loader makes, or gives it one. */
const LOADERS_USERS = [
  'web/wasm/module.js',
  'web/wasm/emscripten.d.ts',
  'web/loader/worker/importer.js',
];

/** @type {[files: RegExp, found: RegExp, replacement: string][]} Finding nothing does no harm. */
const EDITS = [
  // We hand Emscripten's loaders their compiled modules. Saying so lets their fetching be dropped,
  // and with it a URL that a user's bundler would look for in vain.
  [LOADERS, /import\.meta\.url/g, '""'],
  [LOADERS, /if ?\(Module\["(instantiateWasm|locateFile)"\]\)/g, 'if(true)'],
  [LOADERS, /instantiateAsync\(\)\.catch\(\w+\);/, ''],
  [LOADERS, /if\(ENVIRONMENT_IS_WEB\|\|ENVIRONMENT_IS_WORKER\)(?=\{if\(ENVIRONMENT)/, 'if(false)'],
  [LOADERS, /if\(!isDataURI\(wasmBinaryFile\)\)/, 'if(false)'],
  [LOADERS, /if\(typeof WebAssembly!="object"\)/, 'if(false)'],
  // They put more on the module than the shell reads.
  [LOADERS, /Module\["(HEAP(?!U8)\w+|___wasm_call_ctors|preloaded\w+|calledRun|run)"\]=/g, ''],
  [LOADERS, /Object\.defineProperties\(FSNode\.prototype,.*?\}\}\}\);/, ''],
  // The exports take no arguments: see src/wasm/bridge.h.
  [
    LOADERS,
    /function\(\)\{return\(_pl_\w+=Module\["\w+"\]=(.+?)\)\.apply\(null,arguments\)\}/g,
    '()=>$1()',
  ],
  // Only the command shows it.
  [/element.options\.js$/, /\bhelp: (['"]).*?\1,?/g, ''],
];

/**
 * Emscripten writes its loaders for a minifier that renames properties: those that must stay are
 * quoted, or the browser's.
 * @param {string} loader
 */
async function withShortProperties(loader) {
  const reserved = LOADERS_USERS.flatMap((path) => readFileSync(path, 'utf8').match(/\w+/g) ?? []);
  const mangle = { properties: { keep_quoted: true, reserved } };
  return (await minify(loader, { module: true, compress: false, mangle })).code;
}

/** @param {boolean} mangles Other SDKs' loaders do not survive it. @returns {import('esbuild').Plugin} */
export const withoutUnused = (mangles) => ({
  name: 'without-unused',
  setup({ onLoad }) {
    const filter = new RegExp(EDITS.map(([files]) => files.source).join('|'));
    onLoad({ filter }, async ({ path }) => {
      const edited = EDITS.filter(([files]) => files.test(path)).reduce(
        (text, [, found, replacement]) => text.replace(found, replacement),
        readFileSync(path, 'utf8'),
      );
      const isMangled = mangles && EMBEDS_LOADERS.test(path);
      return { contents: isMangled ? await withShortProperties(edited) : edited };
    });
  },
});

/** Terser is slower than esbuild, and saves a tenth more. @param {string} path A bundle. */
export async function squeeze(path) {
  const settings = { module: true, ecma: /** @type {const} */ (2020), compress: { passes: 3 } };
  writeFileSync(path, (await minify(readFileSync(path, 'utf8'), settings)).code ?? '');
}
