// The rule on who may read the scene.

/** @import { Provenance } from '../loader/types.js' */

/** What browsers call an origin that is opaque, and we one that is unknown. It matches nothing. */
export const NO_ORIGIN = 'null';

export class Access {
  /** @type {string[]} The origins that the site's owner lets read anything. */
  listed = [];
  /** @type {WeakSet<Blob>} */
  #parentsBlobs = new WeakSet();
  /**
   * Of every file that was tried since the scene was last cleared. One that failed or was replaced
   * still counts: it may have left its mark on an error, a warning or the camera.
   * @type {Set<string>}
   */
  origins = new Set();

  /** Remembers the bytes among sources that the parent sent. @param {any} sources */
  receive(sources) {
    for (const source of sources instanceof FileList ? sources : [sources].flat()) {
      const blob = source instanceof Blob ? source : source?.blob;
      if (blob instanceof Blob) this.#parentsBlobs.add(blob);
    }
  }

  /** @param {Provenance} from */
  note(from) {
    if ('origin' in from) this.origins.add(from.origin);
    else if (!this.#parentsBlobs.has(from.blob)) this.origins.add(NO_ORIGIN);
  }

  /** @param {string} parentOrigin */
  allows(parentOrigin) {
    const isParent = (/** @type {string} */ origin) =>
      origin === parentOrigin && origin !== NO_ORIGIN;
    return this.listed.some(isParent) || [...this.origins].every(isParent);
  }
}
