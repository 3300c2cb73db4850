// The attributes of a model, kept in the buffers that they were parsed into. They are outside any
// wasm heap, so a model's size is not bounded by one, and a builder gets only those that it cites.

// As in src/mesh/draft.h.
const NONE = 0xffffffff;
const RELATIVE_LEAST = 0x80000000;
const RELATIVE = 0xc0000000;

/** Words in a pl_citation. */
export const CITATION_WORDS = 3;

/** One attribute, such as positions. Its items are opaque words. */
export class Pages {
  /** The index after the last item. */
  count = 0;
  #words;
  /** @type {{ first: number, end: number, words: Int32Array }[]} In order; there may be gaps. */
  #pages = [];

  /** @param {4 | 8 | 24} itemBytes */
  constructor(itemBytes) {
    this.#words = itemBytes / 4;
  }

  /** @param {ArrayBuffer} buffer @param {number} [first] Not below `count`. */
  add(buffer, first = this.count) {
    if (!buffer.byteLength) return;
    const words = new Int32Array(buffer);
    this.count = first + words.length / this.#words;
    this.#pages.push({ first, end: this.count, words });
  }

  /** The last page that starts at or before `index`. @param {number} index */
  #find(index) {
    let [low, high] = [0, this.#pages.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#pages[middle].first <= index) low = middle;
      else high = middle - 1;
    }
    return this.#pages[low];
  }

  /**
   * Copies the item that each citation names in `field`, where there is one.
   * @param {Uint32Array} citations Absolute.
   * @param {number} field
   * @param {Int32Array<ArrayBuffer>} [into]
   */
  gather(citations, field, into = undefined) {
    if (!this.count) return into?.buffer;
    const width = this.#words;
    into ??= new Int32Array((citations.length / CITATION_WORDS) * width);
    let { first, end, words } = this.#pages[0];
    for (let at = field, to = 0; at < citations.length; at += CITATION_WORDS, to += width) {
      const index = citations[at];
      if (index < first || index >= end) {
        if (index >= this.count) continue;
        ({ first, end, words } = this.#find(index));
        if (index < first || index >= end) continue;
      }
      const from = (index - first) * width;
      // Unrolled for the widths that there are, which halves the hub's share of a load.
      into[to] = words[from];
      if (width === 1) continue;
      into[to + 1] = words[from + 1];
      if (width === 2) continue;
      into[to + 2] = words[from + 2];
      into[to + 3] = words[from + 3];
      into[to + 4] = words[from + 4];
      into[to + 5] = words[from + 5];
    }
    return into.buffer;
  }

  /**
   * Copies the items from `start` up to `stop`, where there are any.
   * @param {number} start
   * @param {number} stop
   * @param {Int32Array<ArrayBuffer>} [into]
   */
  copy(start, stop, into = new Int32Array((stop - start) * this.#words)) {
    for (const { first, end, words } of this.#pages) {
      if (end <= start || first >= stop) continue;
      const [from, to] = [Math.max(start, first), Math.min(stop, end)];
      into.set(
        words.subarray((from - first) * this.#words, (to - first) * this.#words),
        (from - start) * this.#words,
      );
    }
    return into.buffer;
  }

  /** The buffers, which it then no longer has. */
  takeBuffers() {
    return this.#pages.splice(0).map((page) => page.words.buffer);
  }
}

/**
 * Makes relative citations absolute. One that points before the file ends up out of range.
 * @param {Uint32Array} citations
 * @param {number[]} bases How many positions, UVs and normals came before their range.
 */
export function settleCitations(citations, bases) {
  for (let at = 0; at < citations.length; at++) {
    const cited = citations[at];
    if (cited < RELATIVE_LEAST || cited === NONE) continue;
    const index = cited - RELATIVE + bases[at % CITATION_WORDS];
    citations[at] = index < 0 ? RELATIVE_LEAST - 1 : index;
  }
}
