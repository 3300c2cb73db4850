// plinth-client.js: drives an embed.html frame from the page that holds it.
import { abortError, PlinthError } from '../loader/errors.js';

/** @import { Client } from './client-types.js' */

/** Relative URLs are the host page's, and a URL object cannot be posted. @param {any} sources */
function portable(sources) {
  const isUrl = (/** @type {unknown} */ it) => typeof it === 'string' || it instanceof URL;
  const list = !isUrl(sources) && sources?.[Symbol.iterator] ? [...sources] : [sources];
  return list.map((each) => (isUrl(each) ? new URL(each, document.baseURI).href : each));
}

/** @param {{ code: string, message: string }} error */
const revive = (error) => (error.code === 'AbortError' ? abortError() : new PlinthError(error));

/**
 * Resolves when the frame's viewer is up, whether or not the frame has loaded yet.
 * @param {HTMLIFrameElement} iframe
 * @param {{ origin?: string, signal?: AbortSignal }} [options] `origin` is the frame's, if that is
 *   not the origin of its `src`. `signal` ends the connection.
 * @returns {Promise<Client>}
 */
export async function connect(iframe, { origin, signal } = {}) {
  signal?.throwIfAborted();
  const isOpaque = iframe.hasAttribute('sandbox') && !iframe.sandbox.contains('allow-same-origin');
  const frameOrigin = origin ?? (isOpaque ? 'null' : new URL(iframe.src).origin);
  const client = new EventTarget();
  /** @type {Map<string, { resolve: (result: any) => void, reject: (error: unknown) => void }>} */
  const calls = new Map();
  let isConnected = false;

  /** @param {string} method @param {unknown[]} args @param {string} to @returns {Promise<any>} */
  const call = (method, args, to) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      // Random, as other clients of this frame hear the replies too.
      const id = `${Math.random()}`;
      if (isConnected && !iframe.contentWindow) throw frameGone();
      iframe.contentWindow?.postMessage({ plinth: 1, id, method, args }, to === 'null' ? '*' : to);
      calls.set(id, { resolve, reject });
    });
  const frameGone = () =>
    new PlinthError({ code: 'disconnected', message: 'The frame was reloaded or removed.' });

  /** @param {unknown} error */
  function failCalls(error) {
    for (const { reject } of calls.values()) reject(error);
    calls.clear();
  }

  /** @param {MessageEvent} message */
  function receive({ source, origin: from, data }) {
    if (source !== iframe.contentWindow || from !== frameOrigin || data?.plinth !== 1) return;
    if (data.event === 'ready' && isConnected) failCalls(frameGone());
    if (data.event) client.dispatchEvent(new CustomEvent(data.event, { detail: data.detail }));
    else if (data.error) calls.get(data.id)?.reject(revive(data.error));
    else calls.get(data.id)?.resolve(data.result);
    calls.delete(data.id);
  }

  addEventListener('message', receive, { signal });
  signal?.addEventListener('abort', () => failCalls(signal.reason));
  /** @type {string[]} */
  const methods = await new Promise((resolve, reject) => {
    // To any origin, since the frame may still be blank. It tells nothing.
    const greet = () => isConnected || call('ready', [], '*').then(resolve, reject);
    iframe.addEventListener('load', greet, { signal });
    greet();
  });
  isConnected = true;

  /** @param {string} name */
  const method =
    (name) =>
    async (/** @type {unknown[]} */ ...args) =>
      call(name, name === 'load' || name === 'add' ? [portable(args[0])] : args, frameOrigin);
  const members = Object.fromEntries(methods.map((name) => [name, method(name)]));
  return /** @type {Client} */ (/** @type {unknown} */ (Object.assign(client, members)));
}
