import { parseWholeNumber } from '../arguments.js';
import { expandPaths } from '../files/models.js';
import { openInBrowser } from '../programs.js';
import { Changes } from '../server/changes.js';
import { DEFAULT_PORT, listen } from '../server/server.js';
import { FILES_FOLDER, urlOf, userFilesRoute } from '../server/user-files.js';

/** @import { Command, Request } from '../arguments.js' */

const HIGHEST_PORT = 65535;

/** The page's address, relative to the site. @param {string[]} files @param {Request} request */
function pageFor(files, { options, values }) {
  const link = new URLSearchParams();
  for (const file of files) link.append('model', urlOf(file));
  for (const [name, value] of Object.entries(options)) link.append(name, String(value));
  if (values.camera) link.append('camera', values.camera);
  const hash = String(link).replaceAll('%2F', '/');
  return `index.html${files.length ? '?watch' : ''}${hash && '#'}${hash}`;
}

/** @type {Command} */
export const view = {
  summary: 'Opens models in the browser, and reloads them when they change',
  usage: '[FILE_OR_FOLDER...]',
  flags: {
    port: { value: 'N', help: `The port (default: the first free one from ${DEFAULT_PORT})` },
    'no-browser': { help: 'Only print the address' },
  },

  async run(request) {
    const { port } = request.values;
    const files = expandPaths(request.paths);
    const changes = new Changes();
    const { origin } = await listen(
      {
        [FILES_FOLDER]: userFilesRoute(files, (path) => changes.watch(path)),
        changes: changes.route,
      },
      port === undefined ? undefined : parseWholeNumber('--port', port, 0, HIGHEST_PORT),
    );
    const address = `${origin}/${pageFor(files, request)}`;
    console.log(`Plinth is at ${address}\nPress Ctrl+C to stop.`);
    if (!request.switches.has('no-browser')) openInBrowser(address);
  },
};
