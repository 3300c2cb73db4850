// The files beside the bundle. Each is spelled out so that other bundlers can find it too.
export const ASSETS = {
  engine: new URL('./plinth-engine.wasm', import.meta.url).href,
  importer: new URL('./plinth-import.wasm', import.meta.url).href,
  worker: new URL('./plinth-worker.js', import.meta.url).href,
  zip: new URL('./plinth-zip.js', import.meta.url).href,
  simplifier: new URL('./plinth-simplifier.js', import.meta.url).href,
  meshes: new URL('./plinth-meshes.js', import.meta.url).href,
  gltf: new URL('./plinth-gltf.js', import.meta.url).href,
  bpt: new URL('./plinth-bpt.js', import.meta.url).href,
  inspector: new URL('./plinth-inspector.js', import.meta.url).href,
  exporter: new URL('./plinth-exporter.js', import.meta.url).href,
  toolkit: new URL('./plinth-toolkit.js', import.meta.url).href,
  toolkitWasm: new URL('./plinth-toolkit.wasm', import.meta.url).href,
  full: new URL('./plinth-full.js', import.meta.url).href,
  fullEngine: new URL('./plinth-engine-full.wasm', import.meta.url).href,
};
