// The local web server: the built site and the routes that a command adds, for this machine alone.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Failure, UsageError } from '../failure.js';
import { unlessFailing } from '../files/disk.js';
import { folderRoute, sendStatus } from './sending.js';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @typedef {(names: string[], response: ServerResponse) => unknown} Route Gets the path below it. */

const SITE = join(import.meta.dirname, '../../build/site');
const ADDRESS = '127.0.0.1';
export const DEFAULT_PORT = 8000;
const PORTS_TO_TRY = 100;
/** Any other name means that a stranger's page has pointed its own domain at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** @param {Record<string, Route>} routes @param {IncomingMessage} request @param {ServerResponse} response */
async function answer(routes, { headers, method, url = '' }, response) {
  response.setHeader('Cache-Control', 'no-store');
  response.setHeader('X-Content-Type-Options', 'nosniff');
  if (!OWN_HOST.test(headers.host ?? '')) return sendStatus(response, 403);
  if (method !== 'GET' && method !== 'HEAD') return sendStatus(response, 405);
  const path = unlessFailing(() => decodeURIComponent(url.split('?')[0]));
  if (!path || path.includes('\0') || path.split(/[\\/]/).includes('..'))
    return sendStatus(response, 404);
  const names = path.split('/').filter(Boolean);
  if (Object.hasOwn(routes, names[0])) return routes[names[0]](names.slice(1), response);
  return folderRoute(SITE)(names, response);
}

/**
 * @param {Record<string, Route>} routes By the first name of the path.
 * @param {number} [port] Exactly this one, or else the first free one from the default.
 */
export async function listen(routes, port) {
  if (!existsSync(SITE))
    throw new UsageError(
      `${SITE} has not been built. In a checkout, run ./serve.py --build-only; ` +
        "to install from git, let npm run the package's prepare script.",
    );
  const server = createServer((request, response) =>
    // The browser hangs up whenever a load is cancelled.
    answer(routes, request, response).catch(() => response.destroy()),
  );
  const first = port ?? DEFAULT_PORT;
  for (let tried = 0; tried < (port === undefined ? PORTS_TO_TRY : 1); tried++) {
    try {
      await once(server.listen(first + tried, ADDRESS), 'listening');
      const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
      return {
        origin: `http://${ADDRESS}:${bound.port}`,
        close() {
          server.close();
          server.closeAllConnections();
        },
      };
    } catch (/** @type {any} */ error) {
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Failure(`Port ${first} is in use. Choose another with --port.`);
}
