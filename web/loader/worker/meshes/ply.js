// Cuts each element of a PLY file into pieces of whole records, for the helpers to read.
import { MIB, sizeText } from '../limits.js';
import { readName } from '../names.js';
import { evenShare } from './pieces.js';
import { PlyMesh } from './ply-mesh.js';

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
/** What a record counts as towards the limit on geometry. */
const HELD_BYTES = 24;
const SPACE = 32;

class PlyReader {
  #reading;
  #header;
  #text;
  #mesh;
  #lines;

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

  /** Gives how many of an element's records the file has. @param {number} number */
  async #readElement(number) {
    const { tape, pieces, job, refusal } = this.#reading;
    const { count } = this.#header.elements[number];
    const isLast = this.#header.elements.slice(number + 1).every((later) => !later.count);
    let done = await this.#cutUnseen(number);
    const each = this.#shareOf(number, count - done);
    for (let window = WINDOW_BYTES; done < count;) {
      const bytes = await tape.peek(window);
      job.signal.throwIfAborted();
      const { pieces: found } = await pieces.callHere('measure_ply', {
        header: this.#text,
        element: number,
        bytes,
        each,
        most: Math.min(count - done, 2 ** 31),
        endsFile: isLast && bytes.length < window,
      });
      if (!found && bytes.length < window) break;
      if (!found && window >= MOST_RECORD_BYTES)
        throw refusal('too-large', {
          file: job.path,
          detail: `${sizeText(window)} for one record`,
        });
      window = found ? WINDOW_BYTES : 2 * window;
      for (const piece of found ?? []) {
        await this.#add(number, piece);
        done += piece.records;
        this.#lines += piece.lines;
      }
    }
    return done;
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
    if (isWhole && (await tape.peek(HEAD_BYTES)).some((byte) => byte > SPACE))
      job.problems.add(warning('extra-data', { file }));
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
