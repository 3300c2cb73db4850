// This thread's instance of import.wasm, or of toolkit.wasm.
import { WasmModule } from '../../wasm/module.js';
import { MIB } from './limits.js';

/** @import { Build } from '../../wasm/emscripten.js' */

/** A heap never shrinks, so one that a large job has grown is dropped. */
const MOST_GROWTH_TO_KEEP = 48 * MIB;

export class Importer {
  #create;
  #freshHeapSize = 0;
  /** @type {Promise<WasmModule> | undefined} */
  #instance;

  /** @param {() => Build | Promise<Build>} getBuild Not asked before the first use. */
  constructor(getBuild) {
    this.getBuild = getBuild;
    this.#create = async () => {
      const { factory, module } = await getBuild();
      const wasm = await WasmModule.create(factory, module);
      wasm.emscripten.FS?.mkdir('/mounted');
      this.#freshHeapSize = wasm.heapSize;
      return wasm;
    };
  }

  /**
   * Runs `job` on one instance throughout.
   * @template T
   * @param {(wasm: WasmModule) => T | Promise<T>} job
   */
  async use(job) {
    const instance = (this.#instance ??= this.#create());
    let sound = false;
    try {
      const wasm = await instance;
      const result = await job(wasm);
      sound = wasm.heapSize - this.#freshHeapSize <= MOST_GROWTH_TO_KEEP;
      return result;
    } finally {
      if (!sound && this.#instance === instance) this.#instance = undefined;
    }
  }

  /**
   * @param {string} name
   * @param {object} request
   * @param {Blob} [file] Mounted in the virtual filesystem for the call, without a copy.
   */
  call(name, request, file) {
    return this.use((wasm) =>
      file ? callOnFile(wasm, name, request, file) : wasm.call(name, request),
    );
  }
}

/**
 * @param {WasmModule} wasm
 * @param {string} name
 * @param {object} request
 * @param {Blob} file
 */
export function callOnFile(wasm, name, request, file) {
  const { FS } = wasm.emscripten;
  FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: 'file', data: file }] }, '/mounted');
  try {
    return wasm.call(name, { ...request, fileSize: file.size });
  } finally {
    FS.unmount('/mounted');
  }
}
