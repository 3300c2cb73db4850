// Fetches the element's features, and puts engine-full.wasm in the place of the small engine.
import { compile } from '../wasm/compile.js';
import { WasmModule } from '../wasm/module.js';
import { ASSETS } from './assets.js';
import { getHub } from './hub.js';

/** @import { Workshop } from './full/types.js' */

/** @param {Omit<Workshop, 'getHub'>} workshop */
export async function equip(workshop) {
  /** @type {[typeof import('./full/features.js'), WebAssembly.Module]} */
  const [{ factory, Features }, module] = await Promise.all([
    import(ASSETS.full),
    compile(ASSETS.fullEngine),
  ]);
  const { scene, viewport } = workshop;
  await viewport.painter.changeEngine(await WasmModule.create(factory, module));
  const features = (scene.features = new Features({ ...workshop, getHub }));
  features.onOpened();
  features.onOptions();
  viewport.painter.touch();
  viewport.invalidate();
  if (!scene.models.size) viewport.painter.rehearse();
  return features;
}
