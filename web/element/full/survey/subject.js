/** @import { Opened } from '../../loading.js' */
/** @import { Model } from '../../scene.js' */

/** Tells another subject from the same one that was added to, or reopened under the same names. */
export class Subject {
  /** @type {Model[]} */
  #models = [];
  #names = '';

  /** Gives whether these files replace others. @param {Opened} opened */
  changesTo({ models, report }) {
    const [now, names] = [[...models.values()], report?.models.join('\n') ?? ''];
    const isOther =
      this.#models.length > 0 &&
      names !== this.#names &&
      !now.some((model) => this.#models.includes(model));
    [this.#models, this.#names] = [now, names];
    return isOther;
  }
}
