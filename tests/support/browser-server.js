// A loopback server for the built site and for whatever a test puts on it.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export const SITE = new URL('../../build/site/', import.meta.url);

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

const TRICKLE = '\n'.repeat(1000);
/** Enough to trickle for longer than any test waits. */
const BLANK_LINES = 1_000_000;

export class Server {
  /** The paths that were asked for, but for the site's own. */
  requests = [];
  /** The site's own files that were asked for. */
  siteFiles = new Set();
  #answers = new Map();
  #http = createServer((request, response) => this.#answer(request, response));

  static async start() {
    const server = new Server();
    await once(server.#http.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  url(path) {
    return `http://127.0.0.1:${this.#http.address().port}/${path}`;
  }

  /** Takes, by path, the content of a file or a function that writes the response. */
  put(files) {
    for (const [path, answer] of Object.entries(files)) this.#answers.set(path, answer);
  }

  /**
   * Serves an OBJ file over a slow line: `head` comes at once, then blank lines trickle in, and
   * `tail` waits until the function that this gives is called.
   */
  putSlowly(path, head, tail = '') {
    let isReleased = false;
    this.#answers.set(path, async (response) => {
      const size = head.length + BLANK_LINES + tail.length;
      response.writeHead(200, { 'content-length': size }).write(head);
      let left = BLANK_LINES;
      for (; !isReleased && !response.destroyed; left -= TRICKLE.length) {
        response.write(TRICKLE);
        await setTimeout(50);
      }
      response.end('\n'.repeat(left) + tail);
    });
    return () => void (isReleased = true);
  }

  reset() {
    this.#answers.clear();
    this.requests = [];
    this.siteFiles.clear();
  }

  close() {
    this.#http.close();
    this.#http.closeAllConnections();
  }

  async #answer(request, response) {
    const path = decodeURIComponent(new URL(request.url, this.url('')).pathname.slice(1));
    const isSite = path.startsWith('site/');
    if (isSite) this.siteFiles.add(path.slice(5));
    else this.requests.push(path);
    let answer = this.#answers.get(path);
    if (isSite) answer ??= await readFile(new URL(path.slice(5), SITE)).catch(() => undefined);
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('cache-control', 'no-store');
    response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream');
    if (typeof answer === 'function') answer(response);
    else if (answer === undefined) response.writeHead(404).end();
    else response.end(answer);
  }
}
