// Has the pieces of one file read side by side in toolkit.wasm, and takes them in the file's order.
import { importLazily } from '../import-lazily.js';
import { LIMITS, MIB, sizeText } from '../limits.js';
import { USUAL_HELPERS } from '../warming.js';

/** @import { ReadKit } from '../reader-types.js' */
/** @typedef {ReadKit & { tape: import('./tape.js').Tape, pieces: Pieces }} Reading */

/** A binary file has several times the work of an OBJ of its size, so it is worth more helpers. */
const BYTES_FOR_A_HELPER = 1.5 * MIB;

/** A piece of more triangles fills its chunk, and a piece of fewer shares the work out better. */
const TRIANGLES = { usual: 64_000, inLargeFile: 115_000 };
const LARGE_FILE_BYTES = 256 * MIB;

/** @type {import('../jobs.js').LazyJob} Calls C, with the toolkit that the hub has compiled. */
export async function callOnPiece({ module, name, ...request }, { toolkit, urls, release }) {
  (await importLazily(urls.toolkit)).adopt(module);
  if (request.bytes instanceof Blob) request.bytes = await request.bytes.arrayBuffer();
  const reply = await toolkit.call(name, request);
  release(request);
  return reply;
}

/** @param {WebAssembly.Module} module @param {string} name @param {object} request */
export const pieceJob = (module, name, request) => ({
  ...request,
  bundle: 'meshes',
  job: 'callOnPiece',
  module,
  name,
});

/** The size of equal shares of `total` that are no larger than `most`. @param {number} total @param {number} most */
export const evenShare = (total, most) => Math.ceil(total / Math.ceil(total / most)) || most;

export class Pieces {
  #kit;
  #module;
  /** @type {Promise<void>[]} For the latest pieces: when each has been taken. */
  #taken = [];
  #heldBytes = 0;

  /** @param {ReadKit} kit */
  static async open(kit) {
    return new Pieces(kit, (await kit.job.tools.toolkit.getBuild()).module);
  }

  /** @param {ReadKit} kit @param {WebAssembly.Module} module */
  constructor(kit, module) {
    const { job, content } = kit;
    this.#kit = kit;
    this.#module = module;
    const worth = Math.min(Math.ceil(content.size / BYTES_FOR_A_HELPER), USUAL_HELPERS);
    job.helpers &&= Math.min(Math.max(job.helpers, worth), job.tools.pool.size);
    /** How many make a piece. Like all cuts, it depends on the file alone, and so does the result. */
    this.triangles = this.#tested(
      content.size > LARGE_FILE_BYTES ? TRIANGLES.inLargeFile : TRIANGLES.usual,
    );
  }

  /** Tests ask for small pieces by the bytes of an OBJ's ranges. @param {number} records */
  #tested(records) {
    return Math.min(records, Math.ceil((this.#kit.job.tools.rangeBytes ?? Infinity) / 50));
  }

  /** How many vertices make a piece: a chunk of a point cloud. */
  get vertices() {
    return this.#tested(65_535);
  }

  /** Calls C on this thread. @param {string} name @param {object} request */
  callHere(name, request) {
    return this.#kit.job.tools.toolkit.call(name, request);
  }

  /**
   * Calls C on any helper. Urgent jobs are those that a helper may have two of, so that it reads
   * one piece's bytes while it works on another.
   * @param {string} name
   * @param {() => object} request Is made when a helper is free.
   */
  call(name, request) {
    const make = () => pieceJob(this.#module, name, request());
    return this.#kit.job.run('runLazily', make, { urgent: true });
  }

  /**
   * Resolves when there is room for another.
   * @param {string} name
   * @param {object} request
   * @param {(reply: any) => unknown} take Called after that of every earlier piece.
   */
  async add(name, request, take) {
    const { job } = this.#kit;
    const both = Promise.all([this.call(name, () => request), this.#taken.at(-1)]);
    const takeInTurn = async (/** @type {any[]} */ [reply]) => {
      if (!job.signal.aborted) await take(reply);
    };
    this.#taken.push(both.then(takeInTurn).catch(job.fail));
    if (this.#taken.length > 3 * job.helpers + 1) await this.#taken.shift();
    job.signal.throwIfAborted();
  }

  /** Waits until all have been taken. */
  async finish() {
    await this.#taken.at(-1);
    this.#kit.job.signal.throwIfAborted();
  }

  /** Refuses the file if this much more geometry would be too much. @param {number} bytes */
  checkRoom(bytes) {
    if (this.#heldBytes + bytes <= LIMITS.geometryBytes) return;
    const detail = `${sizeText(LIMITS.geometryBytes)} of geometry in memory`;
    throw this.#kit.refusal('too-large', { file: this.#kit.job.path, detail });
  }

  /** @param {number} bytes */
  hold(bytes) {
    this.checkRoom(bytes);
    this.#heldBytes += bytes;
  }
}
