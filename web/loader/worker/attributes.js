import { release } from '../channel.js';
import { CITATION_WORDS, Pages } from './pages.js';

/** @import { Range } from './ledger.js' */

/** Bytes in a pl_point, a pl_uv, a packed normal and a pl_raw_color. */
const BYTES = /** @type {const} */ ({ position: 24, uv: 8, normal: 4, color: 8 });

/** All the vertex attributes of one OBJ file. */
export class Attributes {
  positions = new Pages(BYTES.position);
  #uvs = new Pages(BYTES.uv);
  #normals = new Pages(BYTES.normal);
  #colors = new Pages(BYTES.color);
  #paint = new Pages(BYTES.color);
  #colorTraits = 0;
  /** @type {{ positionsBefore: number, parts: ArrayBuffer[], count: number }[]} Blocks of #MRGB lines. */
  #paintBlocks = [];

  /** How many positions, UVs and normals there are so far. */
  get counts() {
    return [this.positions.count, this.#uvs.count, this.#normals.count];
  }

  /** #MRGB lines can be matched with their vertices only at the end. */
  get hasPaint() {
    return this.#paintBlocks.length > 0;
  }

  get #hasColors() {
    return this.#colors.count > 0 || this.hasPaint;
  }

  /** Changes whenever the colours so far would be read differently. */
  get colorState() {
    return `${this.#hasColors} ${this.#colorTraits} ${this.hasPaint}`;
  }

  /** @param {Range} range The next in the file. */
  add(range) {
    this.#addPaint(range);
    this.#colors.add(range.colors, this.positions.count);
    this.positions.add(range.positions);
    this.#uvs.add(range.uvs);
    this.#normals.add(range.normals);
    this.#colorTraits |= range.colorTraits;
  }

  /** @param {Range} range */
  #addPaint({ paint, paintRuns }) {
    const runs = new Uint32Array(paintRuns);
    for (let at = 0, start = 0; at < runs.length; at += 2) {
      const [positionsBefore, count] = [this.positions.count + runs[at], runs[at + 1]];
      if (this.#paintBlocks.at(-1)?.positionsBefore !== positionsBefore)
        this.#paintBlocks.push({ positionsBefore, parts: [], count: 0 });
      const block = this.#paintBlocks[this.#paintBlocks.length - 1];
      block.parts.push(paint.slice(start, (start += count * BYTES.color)));
      block.count += count;
    }
  }

  /** Call at the end of the file. A block of #MRGB lines paints the vertices just before it. */
  finish() {
    for (const { positionsBefore, parts, count } of this.#paintBlocks) {
      const first = Math.max(positionsBefore - count, this.#paint.count);
      for (const part of parts) this.#paint.add(part, Math.max(first, this.#paint.count));
    }
  }

  /** @param {number} count */
  #whites(count) {
    return this.#hasColors ? new Int32Array((count * BYTES.color) / 4).fill(-1) : undefined;
  }

  /** What pl_build_draft needs for these citations. @param {Uint32Array} citations */
  gather(citations) {
    const colors = this.#whites(citations.length / CITATION_WORDS);
    this.#colors.gather(citations, 0, colors);
    return {
      positions: this.positions.gather(citations, 0),
      uvs: this.#uvs.gather(citations, 1),
      normals: this.#normals.gather(citations, 2),
      colors: this.#paint.gather(citations, 0, colors),
      colorTraits: this.#colorTraits,
      defined: Uint32Array.from(this.counts),
    };
  }

  /** What pl_build_cloud needs for these positions. @param {number} start @param {number} stop */
  slice(start, stop) {
    const colors = this.#whites(stop - start);
    if (colors) for (const pages of [this.#colors, this.#paint]) pages.copy(start, stop, colors);
    return {
      positions: this.positions.copy(start, stop),
      colors: colors?.buffer,
      colorTraits: this.#colorTraits,
    };
  }

  release() {
    release(
      [this.positions, this.#uvs, this.#normals, this.#colors, this.#paint].map((pages) =>
        pages.takeBuffers(),
      ),
    );
  }
}
