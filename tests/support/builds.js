// The WebAssembly modules, as they ship and with AddressSanitizer and UBSan.
import { readFile } from 'node:fs/promises';
import { describe } from 'node:test';

const TIMEOUT_MS = 120_000;

/** @param {string} name Of a module in build/wasm. */
export async function loadBuild(name) {
  const url = new URL(`../../build/wasm/${name}`, import.meta.url);
  const { default: factory } = await import(`${url}.mjs`);
  return { factory, module: await WebAssembly.compile(await readFile(new URL(`${url}.wasm`))) };
}

/** Declares a suite twice. `declare` gets the name of each build of `module`. */
export function describeBuilds(title, module, declare) {
  for (const name of [module, `${module}-sanitized`])
    describe(`${title} (${name})`, { timeout: TIMEOUT_MS }, () => declare(name));
}
