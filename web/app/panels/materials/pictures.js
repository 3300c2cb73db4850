// The pictures of the material on show, made one at a time and only while they are still wanted.

/** @import { PictureOptions } from '../../../element/full/materials/types.js' */
/** @import { Bench } from '../../types.js' */
/** @typedef {{ url?: string, error?: string }} Picture Empty until it is made. */

export class Pictures {
  #bench;
  /** @type {Map<string, Picture>} */
  #known = new Map();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** Starts on it if it is new, and redraws when it is there. @param {number} material @param {PictureOptions} options */
  get(material, options) {
    const key = JSON.stringify([material, options]);
    const picture = this.#known.get(key) ?? {};
    if (this.#known.has(key)) return picture;
    this.#known.set(key, picture);
    const isWanted = () => this.#known.get(key) === picture;
    this.#last = this.#last.then(async () => {
      try {
        const blob = isWanted() && (await this.#bench.viewer.materialPicture(material, options));
        if (blob && isWanted()) picture.url = URL.createObjectURL(blob);
      } catch (/** @type {any} */ error) {
        picture.error = error.message;
      }
      this.#bench.redraw();
    });
    return picture;
  }

  clear() {
    for (const { url } of this.#known.values()) if (url) URL.revokeObjectURL(url);
    this.#known.clear();
  }
}
