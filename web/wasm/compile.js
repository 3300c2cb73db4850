/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/** Once for the whole thread. Not streamed, which would need the host to know the MIME type. */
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
