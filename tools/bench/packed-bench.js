// Becomes bench.js in the folder that pack.js writes, where all is installed and built already.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readOptions } from './options.js';
import { race } from './race.js';

const beside = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const options = readOptions();
await race(options, {
  pages: beside('pages'),
  site: resolve(options.site ?? beside('build/site')),
  command: beside('cli/plinth.js'),
  out: resolve(options.out ?? beside('build/bench')),
});
