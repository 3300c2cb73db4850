// A host page on an origin of its own, with the embed in a frame.
import { after, afterEach, before } from 'node:test';
import { Server } from './browser-server.js';
import { Viewer } from './browser-viewer.js';

/** A further loopback origin for a file's tests. Gives what holds it as `server`. */
export function useServer() {
  const holder = {};
  before(async () => void (holder.server = await Server.start()));
  afterEach(() => holder.server.reset());
  after(() => holder.server.close());
  return holder;
}

/** Runs in the host page. */
function startHost() {
  window.heard = [];
  addEventListener('message', ({ data }) => window.heard.push(data));
  const connecting = import('./site/plinth-client.js').then(({ connect }) =>
    connect(document.querySelector('iframe')),
  );
  window.methods = async () => Object.keys(await connecting);
  window.call = async (method, args) => {
    const toSource = ([path, content]) => ({ path, blob: new Blob([content]) });
    if (/^(load|add)$/.test(method) && args[0].constructor === Object)
      args = [Object.entries(args[0]).map(toSource)];
    try {
      const result = await (await connecting)[method](...args);
      return result instanceof Blob
        ? { result: new Uint8Array(await result.arrayBuffer()) }
        : { result };
    } catch ({ name, code, message }) {
      return { error: { name, code, message } };
    }
  };
}

export class Host {
  /**
   * `src` and `attributes` are the frame's; `headers` and `style` are the host page's.
   * The other settings are those of `session.openPage`.
   */
  static async open(session, server, { src, attributes = '', headers, style = '', ...settings }) {
    const html = `<!doctype html><link rel="icon" href="data:,">
      <style>body { margin: 0 } iframe { border: 0; width: 200px; height: 150px } ${style}</style>
      <iframe src="${src.replaceAll('&', '&amp;')}" ${attributes}></iframe>
      <script>(${startHost})()</script>`;
    server.put({ 'host.html': (response) => response.writeHead(200, headers).end(html) });
    return new Host(await session.openPage(server.url('host.html'), settings));
  }

  constructor(page) {
    this.page = page;
    this.frame = page.frames()[1];
  }

  /** Calls through plinth-client.js. Files are given as `{ path: text or bytes }`. */
  async call(method, ...args) {
    const { result, error } = await this.page.evaluate(
      ([method, args]) => window.call(method, args),
      [method, args],
    );
    if (error) throw Object.assign(new Error(), error);
    return result;
  }

  /** Takes the messages that the host has had so far. */
  takeMessages() {
    return this.page.evaluate(() => window.heard.splice(0));
  }

  async waitForEvent(name) {
    const find = (name) => window.heard.find(({ event }) => event === name);
    return (await (await this.page.waitForFunction(find, name)).jsonValue()).detail;
  }

  /** The element inside the frame, as the visitor has it. */
  viewer() {
    return Viewer.on(this.frame);
  }

  changeLink(hash) {
    return this.page.evaluate((hash) => {
      const iframe = document.querySelector('iframe');
      iframe.src = new URL(hash, iframe.src);
    }, hash);
  }
}
