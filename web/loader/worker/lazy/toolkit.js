// toolkit.wasm: the workers' C that showing an OBJ does not need.
import factory from '#wasm/toolkit';
import { compile } from '../../../wasm/compile.js';

/** @param {string} url */
export const getBuild = async (url) => ({ factory, module: await compile(url) });
