// Cuts a stream of text into ranges that can be read apart. A range ends at the first sure start
// of a statement after each multiple of `rangeBytes`, so its neighbour finds the same place alone.

/** @import { WasmModule } from '../../wasm/module.js' */

/** Breaks are nearly always within a line's length, so C is shown little at a time. */
const SEARCH_BYTES = 4096;

export class RangeCutter {
  #wasm;
  #rangeBytes;
  /** @type {number | null} The state of pl_find_break, or null between searches. */
  #search = null;

  /**
   * @param {WasmModule} wasm
   * @param {number} rangeBytes
   * @param {number} offset Where in the file the blocks will start: a multiple of `rangeBytes`.
   */
  constructor(wasm, rangeBytes, offset) {
    this.#wasm = wasm;
    this.#rangeBytes = rangeBytes;
    this.offset = offset;
  }

  /**
   * Gives the next block back in pieces. `boundary` is set on a piece that ends a range: it is the
   * multiple at which the search for that end began.
   * @param {Uint8Array} block
   * @returns {Generator<{ piece: Uint8Array, boundary?: number }>}
   */
  *cut(block) {
    while (block.length) {
      const past = this.offset % this.#rangeBytes;
      if (past === 0 && this.offset > 0) this.#search = 0;
      let piece = block.subarray(0, this.#rangeBytes - past);
      let boundary;
      if (this.#search !== null) {
        piece = piece.subarray(0, SEARCH_BYTES);
        const found = this.#wasm.call('search_break', { block: piece, search: this.#search });
        this.#search = found.offset < 0 ? found.search : null;
        if (found.offset >= 0) {
          piece = piece.subarray(0, found.offset);
          boundary = this.offset - past;
        }
      }
      this.offset += piece.length;
      block = block.subarray(piece.length);
      yield { piece, boundary };
    }
  }
}
