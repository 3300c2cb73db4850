import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Serves `files` by path on a loopback port until the test ends. A function answers for itself.
 * @param {import('node:test').TestContext} context
 */
export async function hostFiles(context, files) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    requests.push(path);
    if (typeof files[path] === 'function') files[path](response);
    else response.writeHead(path in files ? 200 : 404).end(files[path]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { requests, urlOf: (path) => new URL(path, `http://127.0.0.1:${server.address().port}`) };
}
