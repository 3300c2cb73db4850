// Turns the JSDoc of the package's entry points into its type declarations, in build/types.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, rmSync, statSync } from 'node:fs';

process.chdir(`${import.meta.dirname}/..`);
const TYPES = 'build/types';

/** What JSDoc has no way to say, by entry point. */
const EXTRAS = {
  'embed/client': `
export type { Client, ClientEvents } from './client-types.js';
`,
  'element/plinth-viewer': `
export type { Report, Source, Warning } from '../loader/types.js';
export type { Camera } from './camera.js';
export type { Options } from './options.js';
declare global {
  interface HTMLElementTagNameMap {
    'plinth-viewer': PlinthViewer;
  }
}
`,
};

rmSync(TYPES, { recursive: true, force: true });
execFileSync('node_modules/.bin/tsc', ['--project', 'tsconfig.types.json'], { stdio: 'inherit' });
// The compiler reads the declarations that are source, but does not copy them.
cpSync('web', TYPES, {
  recursive: true,
  filter: (path) => path.endsWith('.d.ts') || statSync(path).isDirectory(),
});
for (const [entry, text] of Object.entries(EXTRAS)) appendFileSync(`${TYPES}/${entry}.d.ts`, text);
