// Races Plinth against its peers from a checkout. `--help` lists the flags.
import { join, resolve } from 'node:path';
import { readOptions } from './options.js';
import { buildSite, bundlePages, installPackages, ROOT } from './prepare.js';

const options = readOptions();
installPackages();
const needsSite = !options.generateOnly && (options.viewers?.includes('plinth') ?? true);
const site = resolve(options.site ?? (needsSite ? buildSite() : join(ROOT, 'build', 'site')));
const out = resolve(options.out ?? join(ROOT, 'build', 'bench'));
const pages = join(out, 'pages');
if (!options.generateOnly) await bundlePages(pages);

// Imported late, since it needs the packages.
const { race } = await import('./race.js');
await race(options, { pages, site, out, command: join(ROOT, 'cli', 'plinth.js') });
