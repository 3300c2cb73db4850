import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream';

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** @param {string} viewer */
const pageOf = (viewer) => `<!doctype html>
<link rel="icon" href="data:," />
<body style="margin: 0; height: 100vh; overflow: hidden">
  <main style="height: 100%"></main>
  <input type="file" multiple hidden />
  <script type="module" src="/pages/${viewer}.js"></script>
</body>`;

/**
 * Serves a page for each viewer at /viewer/NAME, and each folder under its key. Like a plain
 * static host, it sends no special headers.
 * @param {Record<string, string>} folders
 */
export async function startServer(folders) {
  const server = createServer((request, response) => {
    // Parsing drops dot segments, and the path is not decoded, so it stays inside its folder.
    const [, mount, ...rest] = new URL(request.url ?? '', 'http://localhost').pathname.split('/');
    if (mount === 'viewer') {
      response.writeHead(200, { 'Content-Type': 'text/html' }).end(pageOf(rest[0]));
      return;
    }
    const path = Object.hasOwn(folders, mount) ? join(folders[mount], ...rest) : '';
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Length': stats.size,
    });
    // A browser that is closed in mid-download is no error of the server's.
    pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), response, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}
