// Names for what is exported.

/** @import { ExportedModel } from './types.js' */

/** A part's path in the tree. One with no name goes by its model's. @param {ExportedModel} model @param {number} part */
export function pathOf({ name, partNames }, part) {
  const steps = (partNames[part] ?? '').split('\n').filter(Boolean);
  return steps.length ? steps : [name];
}

/** Fit for any file system, and for a reference to it. @param {string} name */
export const safeFileName = (name) =>
  name
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '_')
    .replace(/^[.-]+/, '')
    .slice(0, 100) || 'model';

/** Hands out names that differ in more than case. */
export class UniqueNames {
  /** @type {Map<string, number>} How often each was asked for. */
  #taken = new Map();

  /** @param {string} stem @returns {string} */
  take(stem, ending = '') {
    const key = (stem + ending).toLowerCase();
    const count = (this.#taken.get(key) ?? 0) + 1;
    this.#taken.set(key, count);
    return count === 1 ? stem + ending : this.take(`${stem}_${count}`, ending);
  }
}
