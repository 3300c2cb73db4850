// Follows a file's references: among the open files, and for a download also on its own origin.
import { readWhole } from './content.js';
import { FileSet } from './file-set.js';
import { LIMITS } from './limits.js';
import { isUndecodable, plainFileName, readings } from './names.js';
import { isAbsolute, segmentsOf, unescaped } from './paths.js';
import { warning } from './problems.js';

/** @import { Name } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */

/** Each try is a round trip, and a hostile file could name thousands. */
const MOST_TAILS = 4;
const MOST_REQUESTS = 4000;

/** Where `reference` may be on the origin of `base`. @param {string} reference @param {string} base */
function urlsFor(reference, base) {
  if (!/^https?:/.test(base)) return [];
  const segments = segmentsOf(reference).map(encodeURIComponent);
  const tails = segments.filter((segment) => segment !== '..').slice(-MOST_TAILS);
  const paths = tails.map((_, start) => tails.slice(start).join('/'));
  if (!isAbsolute(reference)) paths.unshift(segments.join('/'));
  else if (/^(https?:|\/)/i.test(reference)) paths.unshift(reference);
  const urls = paths.flatMap((path) => (URL.canParse(path, base) ? new URL(path, base) : []));
  return [...new Set(urls.filter((url) => url.origin === new URL(base).origin).map(String))];
}

/** @param {string} url @returns {Entry} */
const entryAt = (url) => ({
  id: url,
  url,
  path: unescaped(new URL(url).pathname).slice(1),
  batch: 0,
});

export class Finder {
  #opening;
  /** Side files from earlier openings, which a dropped MTL may name as the one it replaces did. */
  #downloaded = new FileSet();
  /** @type {Map<string, Promise<Entry | undefined>>} */
  #downloads = new Map();

  /** @param {Opening} opening */
  constructor(opening) {
    this.#opening = opening;
    for (const [url, blob] of opening.known.fetched)
      if (blob && URL.canParse(url)) this.#downloaded.add({ ...entryAt(url), blob });
  }

  /**
   * @param {string} text As the file writes it.
   * @param {Entry} from
   * @param {Set<Entry>} [claimed] See FileSet.byTail.
   */
  async find(text, from, claimed = new Set()) {
    const { files } = this.#opening;
    const references = [
      ...new Set(readings(text).flatMap((reading) => [reading, unescaped(reading)])),
    ];
    for (const set of from.url ? [files] : [files, this.#downloaded]) {
      for (const reference of references) {
        const found = set.atPath(reference, from) ?? set.byTail(reference, from, claimed);
        if (found) return found;
      }
    }
    // Only a download leads to more downloads: a dropped file never causes a request.
    const plain = plainFileName(text);
    for (const reference of from.url ? new Set([plain, unescaped(plain)]) : []) {
      for (const url of urlsFor(reference, from.url ?? '')) {
        if (!this.#downloads.has(url) && this.#downloads.size < MOST_REQUESTS)
          this.#downloads.set(url, this.#download(url));
        const found = await this.#downloads.get(url);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** @param {string} url @returns {Promise<Entry | undefined>} */
  async #download(url) {
    const { known, meter, signal } = this.#opening;
    const entry = entryAt(url);
    const earlier = known.fetched.get(url);
    if (earlier !== undefined) return earlier ? { ...entry, blob: earlier } : undefined;
    try {
      const blob = await readWhole(this.#opening, entry, LIMITS.imageBytes);
      // Many hosts answer for any path with their front page.
      const kind = await this.#opening.sniff(blob);
      const isFile = kind !== 'html' && new URL(entry.url ?? url).origin === new URL(url).origin;
      known.fetched.set(url, isFile ? blob : null);
      return isFile ? entry : undefined;
    } catch {
      signal.throwIfAborted();
      return undefined;
    } finally {
      meter.finish(url);
    }
  }

  /**
   * Whether `entry` was found by its name alone, among the files of another model.
   * @param {Entry} entry
   * @param {string} text
   * @param {Entry} from
   */
  isBorrowed(entry, text, from) {
    const { files } = this.#opening;
    return files.isForeign(entry, from) && files.atPath(plainFileName(text), from) !== entry;
  }

  /** The warning for a reference that `entry` stands in for. @param {Name} name @param {Entry} from @param {Entry} entry */
  substituted({ text, line }, from, entry) {
    return warning('substitute-file', {
      file: from.path,
      line,
      detail: plainFileName(text),
      other: entry.path,
    });
  }

  /** The warning for a reference that led nowhere. @param {Name} name @param {Entry} from */
  missing(name, from) {
    const missing = plainFileName(name.text);
    const code = isUndecodable(name) ? 'undecodable-name' : 'missing-file';
    return {
      ...warning(code, {
        file: from.path,
        line: name.line,
        detail: missing,
        other: this.#opening.encoding,
      }),
      missing,
    };
  }
}
