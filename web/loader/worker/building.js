// The second stage: has drafts built into chunks, and sends those to the page in the file's order.
import { release } from '../channel.js';
import { STYLE_WORDS } from './ledger.js';
import { settleCitations } from './pages.js';
import { COUNTED, emptyTotals, joinBounds } from './totals.js';

/** @import { Attributes } from './attributes.js' */
/** @import { Job } from './geometry.js' */
/** @import { Draft } from './ledger.js' */
/** @typedef {{ words: Uint32Array, binEnds: Uint32Array, styles: Uint32Array }} Scattered */

const CLOUD_CHUNK_POINTS = 65_535;
/** About 100,000 triangles. */
const MOST_WORDS_TO_REGROUP = 1_200_000;
const MEND_BYTES = 8;

/** @param {Uint32Array[]} arrays */
function joined(arrays) {
  const all = new Uint32Array(arrays.reduce((length, array) => length + array.length, 0));
  arrays.reduce((offset, array) => (all.set(array, offset), offset + array.length), 0);
  return all;
}

export class Building {
  totals = emptyTotals();
  hasUvs = false;
  /** How many builds have been started. */
  started = 0;
  /** Settles when all builds so far have been sent. */
  sent = Promise.resolve();

  #job;
  #attributes;
  /** @type {ArrayBuffer[]} */
  #seams = [];
  /** @type {number[]} */
  #mendSizes = [];

  /** @param {Job} job @param {Attributes} attributes */
  constructor(job, attributes) {
    this.#job = job;
    this.#attributes = attributes;
  }

  /**
   * @param {Draft} draft
   * @param {Uint32Array} styles
   * @param {number[]} bases
   * @param {number} progress The bytes that it stands for.
   */
  addDraft(draft, styles, bases, progress) {
    this.send(this.#build(draft, styles, bases), progress);
  }

  /** @param {Draft} draft @param {Uint32Array} styles @param {number[]} bases */
  #build({ runs, corners, citations, relative }, styles, bases) {
    return this.#compute(() => {
      const cited = new Uint32Array(citations);
      if (relative) settleCitations(cited, bases);
      return {
        name: 'build_draft',
        runs,
        corners,
        citations,
        styles,
        ...this.#attributes.gather(cited),
      };
    });
  }

  /**
   * Drafts and builds each bin of src/mesh/scatter.h, from its pieces in all ranges.
   * @param {Scattered[]} ranges
   * @param {number} progress
   * @param {(draft: Draft) => Promise<unknown>} [build] For drafts that are not an OBJ's.
   */
  addScattered(ranges, progress, build) {
    const styles = joined(ranges.map((range) => range.styles));
    const wordCount = ranges.reduce((sum, range) => sum + range.words.length, 0);
    const binCount = ranges.reduce((most, range) => Math.max(most, range.binEnds.length), 0);
    /** @type {{ words: Uint32Array[], pieces: number[], size: number }} */
    let group = { words: [], pieces: [], size: 0 };
    const flush = () => {
      const { words, pieces, size } = group;
      group = { words: [], pieces: [], size: 0 };
      if (!size) return;
      const request = () => ({
        name: 'regroup',
        words: joined(words).buffer,
        pieces: Uint32Array.from(pieces),
      });
      const regrouped = this.#job.run('compute', request, {});
      this.send(
        regrouped.then(({ drafts }) => build?.(drafts[0]) ?? this.#build(drafts[0], styles, [])),
        (progress * size) / wordCount,
      );
    };
    for (let bin = 0; bin < binCount; bin++) {
      let styleBase = 0;
      for (const { words, binEnds, styles: own } of ranges) {
        const piece = words.subarray(binEnds[bin - 1] ?? 0, binEnds[bin] ?? 0);
        group.words.push(piece);
        group.pieces.push(piece.length, styleBase);
        group.size += piece.length;
        styleBase += own.length / STYLE_WORDS;
        if (group.size > MOST_WORDS_TO_REGROUP) flush();
      }
      flush();
    }
  }

  /** Every position becomes a point. @param {number} progress */
  addCloud(progress) {
    const { count } = this.#attributes.positions;
    for (let start = 0; start < count; start += CLOUD_CHUNK_POINTS) {
      const stop = Math.min(start + CLOUD_CHUNK_POINTS, count);
      const built = this.#compute(() => ({
        name: 'build_cloud',
        ...this.#attributes.slice(start, stop),
      }));
      this.send(built, (progress * (stop - start)) / count, false);
    }
  }

  /** @param {() => object} request */
  #compute(request) {
    return this.#job.run('compute', request, { urgent: true });
  }

  /**
   * Sends the `chunks` of a reply after those of all earlier builds, and takes its `notes`.
   * @param {Promise<any>} built
   * @param {number} progress
   */
  send(built, progress, hasLines = true) {
    this.started++;
    const earlier = this.sent;
    const send = async (/** @type {any} */ { chunks = [], notes }) => {
      await earlier;
      this.#job.problems.addNotes(notes, this.#job.path, hasLines ? 0 : null);
      for (const chunk of chunks) {
        for (const key of COUNTED) this.totals[key] += chunk[key];
        joinBounds(this.totals.bounds, new Float64Array(chunk.bounds));
        this.hasUvs ||= chunk.mapped > 0;
        this.#seams.push(chunk.seams);
        this.#mendSizes.push(chunk.seamCount * MEND_BYTES);
        this.#job.emit({
          type: 'chunk',
          bytes: chunk.bytes,
          primitives: chunk.primitives,
          preview: false,
        });
      }
      this.#job.advance(progress);
    };
    this.sent = built.then(send).catch(this.#job.fail);
  }

  /** Waits for all builds, then joins the normals across their borders. */
  async finish() {
    await this.sent;
    this.#attributes.release();
    if (this.started > 1 && this.#mendSizes.some(Boolean)) {
      const { mends } = await this.#job.tools.importer.call('mend_seams', { seams: this.#seams });
      this.#job.emit({ type: 'mends', mends, sizes: this.#mendSizes });
    }
    release(this.#seams);
  }
}
