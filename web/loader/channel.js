// Calls between threads, with events on the way and cancelling.
import { abortError, PlinthError } from './errors.js';

/** @typedef {{ signal: AbortSignal, emit: (event: any) => void }} CallContext */
/** @typedef {Record<string, (request: any, context: CallContext) => unknown>} Methods */
/** @typedef {{ signal?: AbortSignal, onEvent?: (event: any) => void }} CallOptions */
/**
 * @typedef {object} Port
 * @property {(message: unknown, transfer: Transferable[]) => void} postMessage
 * @property {((event: MessageEvent) => void) | null} onmessage
 */

/**
 * Buffers, ports and bitmaps in a message are moved; typed arrays are copied.
 * @param {any} value
 * @param {Transferable[]} found
 */
function transferables(value, found = []) {
  const isBitmap = value?.[Symbol.toStringTag] === 'ImageBitmap';
  if (value instanceof ArrayBuffer || value instanceof MessagePort || isBitmap) {
    if (value.byteLength !== 0) found.push(value);
  } else if (Array.isArray(value) || value?.constructor === Object) {
    for (const each of Object.values(value)) transferables(each, found);
  }
  return found;
}

/** Of the buffers in a message, in bytes. @param {unknown} message */
export const sizeOf = (message) =>
  /** @type {ArrayBuffer[]} */ (transferables(message)).reduce(
    (sum, each) => sum + each.byteLength,
    0,
  );

/** What is sent here is dropped at once. Detaching a buffer is not enough: its message holds on. */
const { port1: nowhere, port2: closed } = new MessageChannel();
closed.close();

/** Frees a message's buffers now. A worker's garbage collector would let dozens pile up. */
export function release(/** @type {unknown} */ message) {
  nowhere.postMessage(null, transferables(message));
}

/** @param {any} error */
function revive(error) {
  if (error.name === 'PlinthError') return new PlinthError(error);
  return Object.assign(new Error(error.message), { name: error.name });
}

export class Caller {
  #port;
  #lastId = 0;
  /** @type {Map<number, { resolve: Function, reject: Function, onEvent?: Function }>} */
  #calls = new Map();

  /** @param {Port} port */
  constructor(port) {
    this.#port = port;
    port.onmessage = ({ data }) => {
      const call = this.#calls.get(data.id);
      if (!call) release(data);
      else if ('event' in data) call.onEvent?.(data.event);
      else if ('error' in data) call.reject(revive(data.error));
      else call.resolve(data.result);
    };
  }

  /** How many calls are under way. */
  get load() {
    return this.#calls.size;
  }

  /**
   * Rejects at once when `signal` aborts, whatever the other side is doing.
   * @param {string} method
   * @param {object} request
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async call(method, request, { signal, onEvent } = {}) {
    if (signal?.aborted) throw abortError();
    const id = ++this.#lastId;
    const cancel = () => {
      this.#port.postMessage({ id }, []);
      this.#calls.get(id)?.reject(abortError());
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#calls.set(id, { resolve, reject, onEvent });
        this.#port.postMessage({ id, method, request }, transferables(request));
      });
    } finally {
      this.#calls.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Rejects every call under way. @param {Error} error */
  fail(error) {
    for (const call of this.#calls.values()) call.reject(error);
  }
}

/**
 * Answers a Caller at the other end of `port`.
 * @param {Port} port
 * @param {Methods} methods
 */
export function serve(port, methods) {
  /** @type {Map<number, AbortController>} */
  const running = new Map();
  const post = (/** @type {object} */ message) => port.postMessage(message, transferables(message));
  port.onmessage = async ({ data: { id, method, request } }) => {
    if (!method) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const emit = (/** @type {unknown} */ event) => post({ id, event });
      post({ id, result: await methods[method](request, { signal: controller.signal, emit }) });
    } catch (/** @type {any} */ error) {
      const { name, code, message, file, line } = error;
      post({ id, error: { name, code, message, file, line } });
    } finally {
      running.delete(id);
    }
  };
}
