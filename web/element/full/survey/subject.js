/** @import { Opened } from '../../loading.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Workshop } from '../types.js' */

/** Tells another subject from the same one that was added to, or reopened. */
export class Subject {
  /** @type {Opened | undefined} */
  #opened;
  /** @type {Model[]} */
  #models = [];
  #names = '';

  /** Gives whether what is open now replaces other files, or was cleared. @param {Workshop} workshop */
  hasChanged({ scene, stage: { opened } }) {
    const models = [...opened.models.values()];
    const isFile = (/** @type {number} */ i) => !scene.features?.shapes.shapeOf(models[i]);
    const now = new Set(models);
    const names = opened.report?.models.filter((_, i) => isFile(i)).join('\n') ?? '';
    const stays = (/** @type {Model} */ model) =>
      now.has(model) || scene.features?.revisions.successors.has(model);
    const isOther =
      this.#models.length > 0 && (!names || names !== this.#names) && !this.#models.some(stays);
    // A load that was only glimpsed may have left its mark too.
    const isCleared = !now.size && Boolean(this.#opened) && opened !== this.#opened;
    [this.#opened, this.#models, this.#names] = [opened, [...now], names];
    return isOther || isCleared;
  }
}
