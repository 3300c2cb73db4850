// Answers with a file, or with the reason for none.
import { open } from 'node:fs/promises';
import { STATUS_CODES } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isFile, isInside } from '../files/disk.js';

/** @import { ServerResponse } from 'node:http' */
/** @import { Route } from './server.js' */

const READ_BYTES = 1 << 20;

/** @type {Record<string, string | undefined>} */
const CONTENT_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.zip': 'application/zip',
  '.gz': 'application/gzip',
  '.obj': 'model/obj',
  '.mtl': 'model/mtl',
  '.stl': 'model/stl',
  '.gltf': 'model/gltf+json',
  '.glb': 'model/gltf-binary',
  '.jpg': 'image/jpeg',
  '.svg': 'image/svg+xml',
  ...Object.fromEntries(
    ['avif', 'bmp', 'gif', 'jpeg', 'png', 'webp'].map((kind) => [`.${kind}`, `image/${kind}`]),
  ),
};

/** @param {ServerResponse} response @param {number} status */
export function sendStatus(response, status) {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(STATUS_CODES[status]);
}

/** @param {ServerResponse} response @param {string | undefined} file */
export async function sendFile(response, file) {
  if (!file || !isFile(file)) return sendStatus(response, 404);
  await using handle = await open(file).catch(() => null);
  if (!handle) return sendStatus(response, 403);
  const { size } = await handle.stat();
  response.writeHead(200, {
    'Content-Type': CONTENT_TYPES[extname(file).toLowerCase()] ?? 'application/octet-stream',
    'Content-Length': size,
  });
  if (size && response.req.method === 'GET') {
    const stream = handle.createReadStream({ end: size - 1, highWaterMark: READ_BYTES });
    await pipeline(stream, response, { end: false });
    // The file shrank; the browser must not wait for more.
    if (stream.bytesRead < size) response.destroy();
  }
  response.end();
}

/** Serves all that is inside a folder, and lists none of it. @param {string} folder @returns {Route} */
export const folderRoute = (folder) => (names, response) => {
  const file = join(folder, names.join('/') || 'index.html');
  return sendFile(response, isInside(file, folder) ? file : undefined);
};
