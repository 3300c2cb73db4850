// The files that are open together, and which of them a reference means.
import { isBuffer, isGltf, isImage, isLibrary, isModel } from '../file-kinds.js';
import { fold, isAbsolute, segmentsOf, sharedHead, sharedTail, stemOf } from './paths.js';

/** @import { SourceFile } from '../types.js' */
/** @import { ZipEntry } from './lazy/zip.js' */
/**
 * `embedded` is for an image inside a model, and `revision` the batch that last changed its buffers.
 * @typedef {SourceFile & { zipped?: ZipEntry, embedded?: boolean, revision?: number }} Entry
 */

/** @param {string} path */
const foldedSegments = (path) => segmentsOf(fold(path));

/** @template T @param {Map<string, T[]>} index @param {string} key @param {T} item */
function file(index, key, item) {
  if (!index.has(key)) index.set(key, []);
  index.get(key)?.push(item);
}

/** @param {number[]} a @param {number[]} b */
const outranks = (a, b) => (a.map((value, i) => value - b[i]).find(Boolean) ?? 0) > 0;

export class FileSet {
  /** @type {Set<Entry>} */
  entries = new Set();
  /** @type {Entry[]} Replaced ones too. */
  images = [];
  /** @type {Set<number>} The batches that brought a model or a library. */
  mixedBatches = new Set();
  /** @type {Map<string, Entry[]>} */
  #byPath = new Map();
  /** @type {Map<string, Entry[]>} */
  #byName = new Map();
  /** @type {Map<string, Entry[]>} */
  #byStem = new Map();
  /** @type {Set<string>} */
  #modelFolders = new Set();

  /**
   * Entries come in the order of their batches. One that is added later replaces the earlier file
   * with its path, or the only one whose path ends so.
   * @param {Entry} entry
   */
  add(entry) {
    const segments = foldedSegments(entry.path);
    const earlier = (/** @type {Entry} */ each) =>
      each.batch < entry.batch && this.entries.has(each);
    let replaced = (this.#byPath.get(segments.join('/')) ?? []).filter(earlier);
    if (entry.batch && !replaced.length) {
      const endsSo = (/** @type {Entry} */ each) =>
        sharedTail(foldedSegments(each.path), segments) === segments.length;
      replaced = (this.#byName.get(segments.at(-1) ?? '') ?? []).filter(earlier).filter(endsSo);
    }
    if (replaced.length === 1) {
      this.entries.delete(replaced[0]);
      // It takes the other's place, so that its own references still lead where they did.
      entry = { ...entry, path: replaced[0].path };
    }
    if (isBuffer(entry.path)) this.#revise(entry, replaced.length > 0);
    this.entries.add(entry);
    if (isModel(entry.path))
      this.#modelFolders.add(foldedSegments(entry.path).slice(0, -1).join('/'));
    if (isImage(entry.path)) this.images.push(entry);
    if (isModel(entry.path) || isLibrary(entry.path)) this.mixedBatches.add(entry.batch);
    file(this.#byPath, foldedSegments(entry.path).join('/'), entry);
    file(this.#byName, segments.at(-1) ?? '', entry);
    file(this.#byStem, fold(stemOf(entry.path)), entry);
  }

  /**
   * A new id has a glTF read again. A buffer may also take the place of one that was downloaded.
   * @param {Entry} buffer
   * @param {boolean} replaces
   */
  #revise({ batch }, replaces) {
    for (const model of this.entries)
      if (model.batch < batch && isGltf(model.path) && (replaces || model.url))
        Object.assign(model, { id: `${model.id}+`, revision: batch });
  }

  /** Whether `entry` is in a model's folder that `from` is outside of. @param {Entry} entry @param {Entry} from */
  isForeign(entry, from) {
    const own = foldedSegments(entry.path);
    const shared =
      this.#modelFolders.size > 1 ? sharedHead(own, foldedSegments(from.path)) : own.length;
    return own.some(
      (_, depth) => depth > shared && this.#modelFolders.has(own.slice(0, depth).join('/')),
    );
  }

  /** @param {Entry[] | undefined} found */
  #open(found = []) {
    return found.filter((entry) => this.entries.has(entry));
  }

  /** The file just where `reference` points from `from`. @param {string} reference @param {Entry} from */
  atPath(reference, from) {
    if (isAbsolute(reference)) return undefined;
    const path = `./${from.path}/../${reference}`;
    const found = this.#open(this.#byPath.get(foldedSegments(path).join('/')));
    const exact = segmentsOf(path).join('/');
    return found.find((entry) => segmentsOf(entry.path).join('/') === exact) ?? found[0];
  }

  /**
   * The file whose path ends most like `reference`; of equals, the nearest to `from`.
   * @param {string} reference
   * @param {Entry} from
   * @param {Set<Entry>} claimed Files that other references lead to exactly. One of those will not
   *   do if it is in a folder of another name: roof/colour.png is no wall/colour.png.
   */
  byTail(reference, from, claimed) {
    const wanted = foldedSegments(reference).filter((segment) => segment !== '..');
    const rivals = this.#open(this.#byName.get(wanted.at(-1) ?? '')).filter((entry) => {
      const own = foldedSegments(entry.path).slice(
        sharedHead(foldedSegments(entry.path), foldedSegments(from.path)),
      );
      return (
        !claimed.has(entry) ||
        isAbsolute(reference) ||
        sharedTail(own, wanted) === Math.min(own.length, wanted.length)
      );
    });
    return this.#best(rivals, wanted, from);
  }

  /**
   * The file with the same name but for its extension.
   * @param {string} path
   * @param {Entry} from
   * @param {(path: string) => boolean} isKind
   */
  byStem(path, from, isKind) {
    const rivals = this.#open(this.#byStem.get(fold(stemOf(path)))).filter((entry) =>
      isKind(entry.path),
    );
    return this.#best(rivals, foldedSegments(path), from);
  }

  /** @param {Entry[]} rivals @param {string[]} wanted @param {Entry} from */
  #best(rivals, wanted, from) {
    const home = foldedSegments(from.path);
    let [best, bestRank] = [rivals.at(0), [-1]];
    for (const entry of rivals) {
      const own = foldedSegments(entry.path);
      const rank = [
        sharedTail(own.slice(0, -1), wanted.slice(0, -1)),
        sharedHead(own, home),
        entry.batch,
        -own.length,
      ];
      if (outranks(rank, bestRank)) [best, bestRank] = [entry, rank];
    }
    return best;
  }
}
