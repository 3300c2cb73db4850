// Goes once through a file's bytes, whether they are a blob or still arriving.
import { collect } from '../content.js';

/** @import { Content } from '../content.js' */

/** A look at no more of a blob than this is not worth opening a stream. */
const GLANCE_BYTES = 1 << 20;

/** @param {Blob} blob */
async function* blocksOf(blob) {
  const reader = blob.stream().getReader();
  try {
    for (let read; !(read = await reader.read()).done;) yield read.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export class Tape {
  /** How many bytes have been passed. */
  offset = 0;

  #blob;
  /** @type {AsyncIterator<Uint8Array<ArrayBuffer>> | undefined} What comes after the held bytes. */
  #blocks;
  /** A view of a buffer that is used again. */
  #held = new Uint8Array();

  /** @param {Pick<Content, 'blob' | 'blocks'>} content */
  constructor({ blob, blocks }) {
    this.#blob = blob;
    this.#blocks = blocks?.[Symbol.asyncIterator]();
  }

  /** How many bytes are left, where that is known without reading them. */
  get left() {
    return this.#blob && this.#blob.size - this.offset;
  }

  /** @param {Uint8Array} block */
  #hold(block) {
    const held = this.#held;
    const size = held.length + block.length;
    if (held.byteOffset + size <= held.buffer.byteLength) {
      this.#held = new Uint8Array(held.buffer, held.byteOffset, size);
    } else {
      const hasRoom = 1.5 * size <= held.buffer.byteLength;
      this.#held = new Uint8Array(hasRoom ? held.buffer : new ArrayBuffer(2 * size), 0, size);
      this.#held.set(held);
    }
    this.#held.set(block, held.length);
  }

  /**
   * The next `size` bytes, or all that are left. They are valid until the next call.
   * @param {number} size
   */
  async peek(size) {
    const blob = this.#blob;
    const from = this.offset + this.#held.length;
    if (blob && !this.#blocks && this.#held.length < size && from < blob.size) {
      if (size > GLANCE_BYTES) this.#blocks = blocksOf(blob.slice(from));
      else this.#hold(new Uint8Array(await blob.slice(from, this.offset + size).arrayBuffer()));
    }
    while (this.#blocks && this.#held.length < size) {
      const { done, value } = await this.#blocks.next();
      if (done) break;
      this.#hold(value);
    }
    return this.#held.subarray(0, size);
  }

  /** Passes bytes that have been looked at, or any of a blob. @param {number} size */
  skip(size) {
    if (this.#blob && size > this.#held.length) this.close();
    this.#held = this.#held.subarray(size);
    this.offset += size;
  }

  /**
   * Passes up to `size` bytes and gives them, with up to `overlap` more, in a form for another worker.
   * @param {number} size
   * @returns {Promise<{ bytes: Blob | ArrayBuffer, size: number }>}
   */
  async take(size, overlap = 0) {
    // What is here already is copied: every read of a blob goes through the browser's one process.
    const bytes =
      this.#blob && this.#held.length < size + overlap
        ? this.#blob.slice(this.offset, this.offset + size + overlap)
        : (await this.peek(size + overlap)).slice().buffer;
    size = Math.min(size, bytes instanceof Blob ? bytes.size : bytes.byteLength);
    this.skip(size);
    return { bytes, size };
  }

  /** Goes back to an earlier offset of a blob. @param {number} offset */
  rewind(offset) {
    this.close();
    this.#held = new Uint8Array();
    this.offset = offset;
  }

  /** Gives all that has not been passed, to look ahead in. A stream is a blob from then on. */
  async keepRest() {
    if (!this.#blob) {
      this.#blob = await collect(this.rest());
      this.rewind(0);
    }
    return this.#blob.slice(this.offset);
  }

  /** The blocks of a stream that have not been passed. */
  async *rest() {
    try {
      yield this.#held;
      for (let next; (next = await this.#blocks?.next()) && !next.done;) yield next.value;
    } finally {
      this.close();
    }
  }

  /** A stream's size and checksum come with its end. @param {AbortSignal} signal */
  async runOut(signal) {
    while (!this.#blob && !(await this.#blocks?.next())?.done) signal.throwIfAborted();
    this.close();
  }

  close() {
    this.#blocks?.return?.();
    this.#blocks = undefined;
  }
}
