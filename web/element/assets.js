// The files beside the bundle. Each is spelled out so that other bundlers can find it too.
export const ASSETS = {
  engine: new URL('./plinth-engine.wasm', import.meta.url).href,
  importer: new URL('./plinth-import.wasm', import.meta.url).href,
  worker: new URL('./plinth-worker.js', import.meta.url).href,
  zip: new URL('./plinth-zip.js', import.meta.url).href,
  simplifier: new URL('./plinth-simplifier.js', import.meta.url).href,
  hotspots: new URL('./plinth-hotspots.js', import.meta.url).href,
};

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/** Once for the whole page. Not streamed, which would need the host to know the MIME type. */
export function compile(/** @type {string} */ url) {
  const fetchAndCompile = async () => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be loaded (HTTP ${response.status})`);
    return WebAssembly.compile(await response.arrayBuffer());
  };
  const module = compiled.get(url) ?? fetchAndCompile();
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  return module;
}
