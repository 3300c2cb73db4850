// toolkit.wasm: the workers' C that showing an OBJ does not need.
import factory from '#wasm/toolkit';
import { compile } from '../../../wasm/compile.js';

/** @type {WebAssembly.Module | undefined} */
let adopted;

/** Takes the hub's module: it need not be fetched, and its optimised code is shared. */
export function adopt(/** @type {WebAssembly.Module} */ module) {
  adopted ??= module;
}

/** @param {string} url */
export const getBuild = async (url) => ({ factory, module: adopted ?? (await compile(url)) });
