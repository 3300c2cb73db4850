// The only code that touches WebAssembly memory; src/wasm/bridge.h is its other half.

/** @import { EmscriptenModule, Factory } from './emscripten.js' */
/** @typedef {Record<string, any>} Values */
/** @typedef {ArrayBuffer | ArrayBufferView} Buffer */

/** @param {Buffer} buffer */
const bytesOf = (buffer) =>
  ArrayBuffer.isView(buffer)
    ? new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength)
    : new Uint8Array(buffer);

/** One instance of import.wasm or engine.wasm. */
export class WasmModule {
  /** @type {EmscriptenModule} */
  emscripten = /** @type {any} */ (null);
  /** @type {Values} */
  #request = {};
  /** @type {Values[]} The objects being filled, innermost last. */
  #replies = [];
  /** @type {Map<number, string>} C passes only literals, so an address always means the same. */
  #literals = new Map();

  /**
   * @param {Factory} factory
   * @param {WebAssembly.Module} compiled
   * @param {object} [settings] More properties for Emscripten's `Module`.
   */
  static async create(factory, compiled, settings) {
    const module = new WasmModule();
    module.emscripten = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, receive: Function) => object} */
      const instantiateWasm = (imports, receive) => {
        WebAssembly.instantiate(compiled, imports).then((made) => receive(made, compiled), reject);
        return {};
      };
      const bridge = module.#bridge();
      factory({ ...settings, bridge, instantiateWasm, locateFile: String }).then(resolve, reject);
    });
    return module;
  }

  /**
   * Calls the C function `pl_<name>`. After a throw, the instance's heap cannot be trusted.
   * @param {string} name
   * @param {Values} [request]
   * @returns {any} Its reply.
   */
  call(name, request = {}) {
    const reply = {};
    this.#request = request;
    this.#replies = [reply];
    this.emscripten[`_pl_${name}`]();
    this.emscripten._pl_end_call();
    this.#request = {};
    this.#replies = [];
    return reply;
  }

  get heapSize() {
    return this.#heap.length;
  }

  /** Never cached: growth replaces it. */
  get #heap() {
    return this.emscripten.HEAPU8;
  }

  get #reply() {
    return this.#replies[this.#replies.length - 1];
  }

  /** @param {number} address */
  #literal(address) {
    let text = this.#literals.get(address);
    if (text === undefined) {
      text = new TextDecoder().decode(this.#heap.slice(address, this.#heap.indexOf(0, address)));
      this.#literals.set(address, text);
    }
    return text;
  }

  /** @param {number} key @returns {Buffer[]} */
  #buffers(key) {
    const value = this.#request[this.#literal(key)] ?? [];
    return Array.isArray(value) ? value : [value];
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #bridge() {
    return {
      requestNumber: (key) => Number(this.#request[this.#literal(key)] ?? 0),
      requestSize: (key) =>
        Math.min(
          this.#buffers(key).reduce((size, buffer) => size + buffer.byteLength, 0),
          2 ** 31,
        ),
      requestCopy: (key, address) => {
        for (const buffer of this.#buffers(key)) {
          this.#heap.set(bytesOf(buffer), address);
          address += buffer.byteLength;
        }
      },
      requestUpdate: (key, offset, address, size) =>
        bytesOf(this.#buffers(key)[0]).set(this.#heap.subarray(address, address + size), offset),
      replyNumber: (key, value) => (this.#reply[this.#literal(key)] = value),
      replyText: (key, text) => (this.#reply[this.#literal(key)] = this.#literal(text)),
      replyBuffer: (key, address, size) =>
        (this.#reply[this.#literal(key)] = this.#heap.slice(address, address + size).buffer),
      replyOpen: (list) => {
        const item = {};
        if (list) (this.#reply[this.#literal(list)] ??= []).push(item);
        this.#replies.push(item);
      },
      replyClose: () => this.#replies.pop(),
      callBack: (name) =>
        Object.assign(this.#request, this.#request[this.#literal(name)](this.#replies.pop())),
    };
  }
}
