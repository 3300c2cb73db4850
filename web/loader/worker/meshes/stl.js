// Cuts an STL file into pieces. Each is read, welded and built by one helper, and the hub then joins
// the normals along their borders.
import { MIB } from '../limits.js';
import { evenShare } from './pieces.js';
import { ScatteredFacets } from './stl-scattered.js';
import { Solids } from './stl-solids.js';

/** @import { Reading } from './pieces.js' */

const [HEADER_BYTES, FACET_BYTES] = [84, 50];
const HEAD_BYTES = 1 << 14;
/** About 32,000 facets. */
const TEXT_PIECE_BYTES = 8 * MIB;
/** How far past a boundary in text the end of a facet is looked for. */
const OVERLAP_BYTES = 1 << 14;
/** What a triangle counts as towards the limit on geometry. */
const HELD_BYTES = 40;

/** Beyond this the first pieces are too small a corner of the model to show its shape. */
const PROBE_FROM_BYTES = 400 * MIB;
const PROBES = { count: 200, bytes: 800 * FACET_BYTES, samples: 200 };
const PREVIEW_POINTS = 120_000;

class StlReader {
  #reading;
  #info;
  #isText;
  #scattered;
  #lines = 0;
  /** Whether the text so far ends with `endsolid`. */
  #isEnded = false;

  /** @param {Reading} reading @param {Uint8Array} info A pl_stl_info. @param {boolean} isText */
  constructor(reading, info, isText) {
    this.#reading = reading;
    this.#info = info;
    this.#isText = isText;
    this.#scattered = new ScatteredFacets(reading, info, isText);
    this.solids = new Solids(reading.content.decoder);
  }

  /** Shows points from all over a very large file. @param {Blob} blob */
  async probe(blob) {
    const { job, pieces } = this.#reading;
    const step = Math.floor((blob.size - HEADER_BYTES) / PROBES.count / FACET_BYTES) * FACET_BYTES;
    const probes = Array.from({ length: PROBES.count }, async (_, i) => {
      const start = HEADER_BYTES + i * step;
      const { samples } = await pieces.call('read_stl', () => ({
        info: this.#info,
        bytes: blob.slice(start, start + PROBES.bytes),
        size: PROBES.bytes,
        overlap: OVERLAP_BYTES,
        samples: PROBES.samples,
        probe: true,
      }));
      job.preview.add(samples);
    });
    await Promise.all(probes);
    await job.preview.send();
  }

  /** @param {{ bytes: Blob | ArrayBuffer, size: number }} piece @param {object} more */
  #add(piece, more) {
    const { pieces, content, job } = this.#reading;
    const share = Math.min(piece.size / (content.size || 64 * MIB), 1);
    const samples = job.preview.samplesPerRange && Math.ceil(PREVIEW_POINTS * share);
    const request = { ...piece, ...more, samples, info: this.#info };
    return pieces.add('read_stl', request, (reply) => this.#take(reply, piece.size));
  }

  /** @param {any} reply @param {number} size */
  async #take(reply, size) {
    const { building, job, pieces } = this.#reading;
    pieces.hold(reply.count * HELD_BYTES);
    const linesBefore = this.#lines;
    const parts = this.#isText ? this.solids.settle(reply) : Uint32Array.of(0);
    this.#lines += reply.lines ?? 0;
    this.#isEnded = reply.isEnded ?? this.#isEnded;
    job.problems.addNotes(reply.notes, job.path, this.#isText ? linesBefore : null);
    if (reply.facets) {
      job.preview.add(reply.samples);
      this.#scattered.add(reply, { parts, linesBefore }, size);
      return;
    }
    const { chunks = [] } = reply;
    if (parts.some((part, own) => part !== own))
      for (const { bytes } of chunks)
        await pieces.callHere('renumber_parts', { chunk: bytes, parts });
    building.send(Promise.resolve({ chunks }), size);
  }

  /** @param {string} code @param {number | string} [detail] @param {number | string} [other] */
  #warn(code, detail, other) {
    const { job, warning } = this.#reading;
    const spell = (/** @type {typeof detail} */ count) => count?.toLocaleString('en');
    job.problems.add(warning(code, { file: job.path, detail: spell(detail), other: spell(other) }));
  }

  async readText() {
    const { tape, content, job, pieces } = this.#reading;
    const most = job.tools.rangeBytes ?? TEXT_PIECE_BYTES;
    // Smaller files are cut finer, so that every helper has a share.
    const each = evenShare(
      tape.left ?? 0,
      job.helpers && content.size < 4 * most ? most / 4 : most,
    );
    for (let isFirst = true; ; isFirst = false) {
      const piece = await tape.take(Math.max(each, 1), OVERLAP_BYTES);
      if (!piece.size) break;
      const alone = isFirst && (piece.size < each || tape.left === 0);
      await this.#add(piece, { isFirst, alone, overlap: OVERLAP_BYTES });
    }
    await pieces.finish();
    if (!this.#isEnded) this.#warn('stl-unended');
  }

  /** Reads up to `most` binary facets, and gives how many there were. @param {number} most */
  async #readFacets(most) {
    const { tape, pieces } = this.#reading;
    const expected = Math.min(most, Math.floor((tape.left ?? Infinity) / FACET_BYTES));
    if (tape.left) pieces.checkRoom(expected * HELD_BYTES);
    const each = evenShare(expected, pieces.triangles);
    let count = 0;
    while (count < expected) {
      const piece = await tape.take(Math.min(each, expected - count) * FACET_BYTES);
      if (piece.size < FACET_BYTES) break;
      count += Math.floor(piece.size / FACET_BYTES);
      await this.#add(piece, { alone: expected <= each });
    }
    return count;
  }

  /** @param {number} claimed By the header. Exporters that write as they go leave it at 0. */
  async readBinary(claimed) {
    const { tape, pieces } = this.#reading;
    tape.skip(HEADER_BYTES);
    const count = await this.#readFacets(claimed);
    const rest = count === claimed ? await tape.peek(HEAD_BYTES) : new Uint8Array();
    if (count < claimed) {
      this.#warn('cut-short', count, `${claimed.toLocaleString('en')} triangles`);
    } else if ((await pieces.callHere('probe_stl_facets', { bytes: rest })).areFacets) {
      this.#warn('stl-count', claimed, claimed + (await this.#readFacets(Infinity)));
    } else if (rest.length >= FACET_BYTES && rest.some(Boolean)) {
      this.#warn('extra-data');
    }
    await pieces.finish();
  }

  finish() {
    return this.#scattered.build();
  }
}

/** Gives nothing, and passes no bytes, if the file is no STL. @param {Reading} reading */
export async function readStl(reading) {
  const { tape, pieces, content, job } = reading;
  const bytes = await tape.peek(HEAD_BYTES);
  const size = bytes.length < HEAD_BYTES ? bytes.length : content.size;
  const { info, isText, isBinary, facets } = await pieces.callHere('probe_stl', { bytes, size });
  if (!isText && !isBinary) return undefined;
  job.up = 'z';
  const reader = new StlReader(reading, new Uint8Array(info), Boolean(isText));
  if (content.blob && size >= PROBE_FROM_BYTES) reader.probe(content.blob).catch(job.fail);
  await (isText ? reader.readText() : reader.readBinary(facets));
  await reader.finish();
  return isText ? { partNames: reader.solids.names } : {};
}
