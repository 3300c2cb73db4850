// Serves the files that the user named and their side files, and nothing else of the user's.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findSideFile, placesOf } from '../files/side-files.js';
import { sendFile } from './sending.js';

/** @import { Route } from './server.js' */

/** A URL is this and the absolute path, so that `../` in a reference means what it does on disk. */
export const FILES_FOLDER = 'files';

/** Relative to the site. @param {string} file */
export const urlOf = (file) => FILES_FOLDER + pathToFileURL(file).pathname;

/**
 * @param {string[]} named
 * @param {(path: string) => void} watch Gets each file that is used, or would be if it were there.
 * @returns {Route}
 */
export const userFilesRoute = (named, watch) => async (names, response) => {
  const requested = resolve('/', names.join('/'));
  const asking = new AbortController();
  response.on('close', () => asking.abort());
  const file = named.includes(requested)
    ? requested
    : await findSideFile(named, requested, asking.signal);
  for (const path of file ? [file] : placesOf(requested)) watch(path);
  // They are data: they never run as a page, and no other site may embed them.
  response.setHeader('Content-Security-Policy', 'sandbox');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  await sendFile(response, file);
};
