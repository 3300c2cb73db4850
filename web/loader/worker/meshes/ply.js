// Cuts each element of a PLY file into pieces of whole records, for the helpers to read.
import { MIB, sizeText } from '../limits.js';
import { readName } from '../names.js';
import { evenShare } from './pieces.js';
import { PlyMesh } from './ply-mesh.js';
import { Tape } from './tape.js';

/** @import { Reading } from './pieces.js' */
/**
 * A reply of pl_probe_ply.
 * @typedef {{ kind: 'other' | 'vertices' | 'faces' | 'edges', name: ArrayBuffer } &
 *   Record<'count' | 'usualSize' | 'hasLists' | 'hasColors' | 'hasCornerUvs' | 'hasSplats', number>} Element
 * @typedef {{ elements: Element[], textures: { name: ArrayBuffer, line: number }[] } &
 *   Record<'isText' | 'size' | 'lines', number>} Header
 */

const HEAD_BYTES = 1 << 14;
const MOST_HEADER_BYTES = MIB;
/** How much the hub looks at to find where records end. */
const WINDOW_BYTES = 4 * MIB;
/** One record may be a list of strips that holds the whole model. */
const MOST_RECORD_BYTES = 512 * MIB;
const MOST_RECORDS = 2 ** 31;
/** What a record counts as towards the limit on geometry. */
const HELD_BYTES = 24;
const SPACE = 32;
/** As in pl_ply_layout of src/formats/ply_records.h. */
const [EXACT_LINES, ANY_LINES, WORDS] = [0, 1, 2];

/** Whether more than space is left. @param {Tape} tape */
const hasMore = async (tape) => (await tape.peek(HEAD_BYTES)).some((byte) => byte > SPACE);

class PlyReader {
  #reading;
  #header;
  #text;
  #mesh;
  #lines;
  #layout = EXACT_LINES;

  /** @param {Reading} reading @param {Header} header @param {Uint8Array} text The header's. */
  constructor(reading, header, text) {
    this.#reading = reading;
    this.#header = header;
    this.#text = text;
    this.#mesh = new PlyMesh(reading, header);
    this.#lines = header.lines;
  }

  /** @param {number} number Of an element. @param {number} records */
  #shareOf(number, records) {
    const { pieces } = this.#reading;
    const isVertices = this.#header.elements[number].kind === 'vertices';
    return evenShare(records, isVertices ? pieces.vertices : pieces.triangles);
  }

  /**
   * Has the next `size` bytes read.
   * @param {number} number
   * @param {{ records: number, size: number }} piece
   * @param {(fit: boolean) => boolean} [accepts] Told in order whether they were those records.
   */
  async #add(number, { records, size }, accepts = () => true) {
    const { tape, pieces, job } = this.#reading;
    const element = this.#header.elements[number];
    if (element.kind === 'other' || !records) {
      tape.skip(size);
      job.advance(size);
      return;
    }
    const request = {
      ...(await tape.take(size)),
      ...(await this.#mesh.settingsFor(element, records)),
      header: this.#text,
      element: number,
      layout: this.#layout,
      linesBefore: this.#lines,
      records,
    };
    await pieces.add('read_ply', request, (reply) => {
      if (!accepts(reply.fit > 0)) return;
      pieces.hold(records * HELD_BYTES);
      this.#mesh.take(element, reply, size);
    });
  }

  /**
   * Cuts a binary blob without looking at it, where the size of a record is known, or where the
   * file's size says that all faces are triangles. Gives how many records that was right for.
   * @param {number} number
   */
  async #cutUnseen(number) {
    const { tape, pieces } = this.#reading;
    const { left = 0, offset } = tape;
    const [element, ...later] = this.#header.elements.slice(number);
    const { count, usualSize, hasLists, kind } = element;
    const usual = later.reduce((sum, each) => sum + each.count * each.usualSize, count * usualSize);
    if (this.#header.isText || (hasLists && (left !== usual || kind === 'other'))) return 0;

    const total = Math.min(count, Math.floor(left / usualSize));
    if (kind !== 'other') pieces.checkRoom(total * HELD_BYTES);
    const each = this.#shareOf(number, total);
    let [right, hasMissed] = [0, false];
    for (let done = 0; done < total && !hasMissed; done += each) {
      const records = Math.min(each, total - done);
      await this.#add(number, { records, size: records * usualSize }, (fit) => {
        hasMissed ||= !fit;
        if (!hasMissed) right += records;
        return !hasMissed;
      });
    }
    if (!hasLists) return total;
    await pieces.finish();
    tape.rewind(offset + right * usualSize);
    return right;
  }

  /**
   * The next pieces of an element: none if the file ends first, and null if what comes next does not
   * suit the layout.
   * @param {Tape} tape
   * @param {{ element: number, layout: number, left: number, each: number }} wanted
   * @returns {Promise<{ records: number, size: number, lines: number }[] | null>}
   */
  async #measure(tape, { left, ...wanted }) {
    const { pieces, job, refusal } = this.#reading;
    const isLast = this.#header.elements.slice(wanted.element + 1).every(({ count }) => !count);
    for (let window = WINDOW_BYTES; window <= MOST_RECORD_BYTES; window *= 2) {
      const bytes = await tape.peek(window);
      job.signal.throwIfAborted();
      const { pieces: found, isStuck } = await pieces.callHere('measure_ply', {
        ...wanted,
        header: this.#text,
        bytes,
        most: Math.min(left, MOST_RECORDS),
        endsFile: isLast && bytes.length < window,
      });
      if (isStuck) return null;
      if (found || bytes.length < window) return found ?? [];
    }
    const detail = `${sizeText(MOST_RECORD_BYTES)} for one record`;
    throw refusal('too-large', { file: job.path, detail });
  }

  /**
   * Whether `blob`, in that layout, is just the records that are still to come.
   * @param {Blob} blob
   * @param {number} layout
   * @param {number[]} counts By element.
   */
  async #isFilled(blob, layout, counts) {
    const tape = new Tape({ blob });
    try {
      for (const [element, count] of counts.entries()) {
        for (let left = count; left;) {
          const found = await this.#measure(tape, { element, layout, left, each: MOST_RECORDS });
          if (!found?.length) return false;
          for (const { records, size } of found) {
            tape.skip(size);
            left -= records;
          }
        }
      }
      return !(await hasMore(tape));
    } finally {
      tape.close();
    }
  }

  /**
   * A line is not one record. Either records ignore lines, or that one is faulty, and only the
   * header's counts can tell which: a wrong guess would shift all that follows.
   * @param {number} number
   * @param {number} left Of that element's records.
   */
  async #chooseLayout(number, left) {
    const { tape, job, refusal } = this.#reading;
    const rest = await tape.keepRest();
    const counts = this.#header.elements.map(({ count }, i) => (i > number ? count : 0));
    counts[number] = left;
    for (const layout of [WORDS, ANY_LINES])
      if (await this.#isFilled(rest, layout, counts)) return layout;
    throw refusal('ply-layout', { file: job.path, line: this.#lines + 1 });
  }

  /** Gives how many of an element's records the file has. @param {number} element */
  async #readElement(element) {
    const { count } = this.#header.elements[element];
    let left = count - (await this.#cutUnseen(element));
    const each = this.#shareOf(element, left);
    while (left) {
      const layout = this.#layout;
      const found = await this.#measure(this.#reading.tape, { element, layout, left, each });
      if (!found) this.#layout = await this.#chooseLayout(element, left);
      else if (!found.length) break;
      for (const piece of found ?? []) {
        await this.#add(element, piece);
        left -= piece.records;
        this.#lines += piece.lines;
      }
    }
    return count - left;
  }

  async read() {
    const { tape, job, warning, pieces, content } = this.#reading;
    const { elements, size } = this.#header;
    const file = job.path;
    tape.skip(size);
    // What follows the last element of any use need not be read.
    const end = elements.findLastIndex(({ kind }) => kind !== 'other') + 1;
    let isWhole = end > 0 && elements.slice(end).every(({ count }) => !count);
    for (const [number, { count, name }] of elements.slice(0, end).entries()) {
      const found = count && (await this.#readElement(number));
      if (found === count) continue;
      const other = `${count.toLocaleString('en')} records of "${content.decoder.decode(name)}"`;
      job.problems.add(warning('cut-short', { file, detail: found.toLocaleString('en'), other }));
      isWhole = false;
      break;
    }
    if (isWhole && (await hasMore(tape))) job.problems.add(warning('extra-data', { file }));
    await pieces.finish();
    await this.#mesh.finish();
  }
}

/** Gives nothing, and passes no bytes, if the file is no PLY. @param {Reading} reading */
export async function readPly(reading) {
  const { tape, pieces, job, content, refusal } = reading;
  for (const most of [HEAD_BYTES, MOST_HEADER_BYTES]) {
    const bytes = await tape.peek(most);
    const { isPly, notes, ...found } = await pieces.callHere('probe_ply', { bytes });
    // The title of a binary STL may be any text.
    if (!isPly || (!found.size && !found.elements && content.kind !== 'PLY')) return undefined;
    // A header that fills the bytes may have the LF of its last CRLF still to come.
    if (!notes?.some((/** @type {any} */ note) => note.refuses))
      if (!found.size || found.size === most) continue;
    job.problems.addNotes(notes, job.path, 0);
    /** @type {Header} */
    const header = { elements: [], textures: [], ...found };
    await new PlyReader(reading, header, bytes.slice(0, header.size)).read();
    const materials = header.textures.map(({ name, line }) =>
      readName(name, content.decoder, line),
    );
    return { materials };
  }
  throw refusal('ply-unended', { file: job.path, detail: sizeText(MOST_HEADER_BYTES) });
}
