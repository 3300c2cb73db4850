// Facets in shuffled order would weld with nothing in their own piece. They wait for the end of the
// file, are dealt into the cells of a grid over all of them, and are built a few cells at a time.
import { emptyTotals, joinBounds } from '../totals.js';

/** @import { Reading } from './pieces.js' */

export class ScatteredFacets {
  #reading;
  #info;
  #isText;
  /** @type {object[]} Requests for pl_deal_stl. */
  #waiting = [];
  #bounds = emptyTotals().bounds;
  #count = 0;
  #progress = 0;

  /** @param {Reading} reading @param {Uint8Array} info @param {boolean} isText */
  constructor(reading, info, isText) {
    this.#reading = reading;
    this.#info = info;
    this.#isText = isText;
  }

  /**
   * @param {{ facets: ArrayBuffer, bounds: ArrayBuffer, count: number }} piece
   * @param {{ parts: Uint32Array, linesBefore: number }} place In the file.
   * @param {number} size Of the piece in the file. Reading it is half of the work.
   */
  add({ facets, bounds, count }, place, size) {
    this.#waiting.push({ facets, ...place });
    joinBounds(this.#bounds, new Float64Array(bounds));
    this.#count += count;
    this.#progress += size / 2;
    this.#reading.job.advance(size / 2);
  }

  async build() {
    const { pieces, building } = this.#reading;
    const info = this.#info;
    const bounds = Float64Array.from(this.#bounds.flat());
    const dealing = this.#waiting.splice(0).map(async (request) => {
      const reply = await pieces.call('deal_stl', () => ({ ...request, info, bounds }));
      return { facets: new Uint8Array(reply.facets), ends: new Uint32Array(reply.binEnds) };
    });
    const dealt = await Promise.all(dealing);
    const total = dealt.reduce((sum, { facets }) => sum + facets.length, 0);
    const enough = (total / this.#count) * pieces.triangles;

    /** @type {Uint8Array[]} */
    let group = [];
    let size = 0;
    const flush = () => {
      const [views, facets] = [group, size];
      [group, size] = [[], 0];
      if (!facets) return;
      const request = () => {
        const joined = new Uint8Array(facets);
        views.reduce((offset, view) => (joined.set(view, offset), offset + view.length), 0);
        return { info, facets: joined.buffer };
      };
      const progress = (this.#progress * facets) / total;
      building.send(pieces.call('build_stl', request), progress, this.#isText);
    };
    for (let bin = 0; bin < (dealt[0]?.ends.length ?? 0); bin++) {
      for (const { facets, ends } of dealt) {
        const start = ends[bin - 1] ?? 0;
        if (start < ends[bin]) group.push(facets.subarray(start, ends[bin]));
        size += ends[bin] - start;
        // A stray corner far away can put nearly all in one cell.
        if (size > 2 * enough) flush();
      }
      if (size > enough) flush();
    }
    flush();
  }
}
