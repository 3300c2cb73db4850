// Numbers the parts and the materials of all open models, one model after another.
import { badArgument } from '../../options.js';

/** @import { Opened } from '../../loading.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Numbers, Target, Targets } from './types.js' */
/**
 * @typedef {object} Listing
 * @property {Model} model
 * @property {string} path
 * @property {Record<keyof Numbers, string[]>} names A part's is its path, a line a step.
 * @property {Record<keyof Numbers, number>} first The number of its first.
 */

export const KINDS = /** @type {const} */ (['parts', 'materials']);

export class Catalog {
  /** @type {Listing[]} */
  listings = [];
  count = { parts: 0, materials: 0 };

  /** @param {Opened} opened */
  constructor({ models, known, report }) {
    for (const [id, { partNames, materials }] of known.summaries) {
      const names = { parts: partNames, materials: ['', ...materials.map(({ text }) => text)] };
      this.listings.push({
        model: /** @type {Model} */ (models.get(id)),
        path: report?.models[this.listings.length] ?? '',
        names,
        first: { ...this.count },
      });
      for (const kind of KINDS) this.count[kind] += names[kind].length;
    }
  }

  /** The numbers that `targets` stand for. Throws if one stands for none. @param {Targets} targets */
  resolve(targets) {
    /** @type {Numbers} */
    const found = { parts: [], materials: [] };
    const names = { parts: new Set(), materials: new Set() };
    /** @type {(kind: keyof Numbers, key: unknown) => unknown} */
    const add = (kind, key) =>
      typeof key === 'string' ? names[kind].add(key) : found[kind].push(this.#check(kind, key));
    for (
      const queue = /** @type {Target[]} */ (Array.isArray(targets) ? [...targets] : [targets]);
      queue.length;
    ) {
      const target = queue.pop();
      if (typeof target === 'number') found.parts.push(this.#check('parts', target));
      else if (typeof target !== 'object' || !target) add('parts', target);
      else if (!('part' in target)) add('materials', target.material);
      else if ('children' in target && target.children.length)
        for (const child of target.children) queue.push(child);
      else add('parts', target.part);
    }
    for (const kind of KINDS) if (names[kind].size) this.#findNamed(kind, names[kind], found[kind]);
    return found;
  }

  /** @param {keyof Numbers} kind @param {any} number @returns {number} */
  #check(kind, number) {
    if (Number.isInteger(number) && number >= 0 && number < this.count[kind]) return number;
    throw badArgument(`There is no ${kind.slice(0, -1)} ${number}.`);
  }

  /** @param {keyof Numbers} kind @param {Set<string>} wanted @param {number[]} found */
  #findNamed(kind, wanted, found) {
    const unseen = new Set(wanted);
    for (const { names, first } of this.listings) {
      names[kind].forEach((path, number) => {
        const matches = path.split('\n').filter((step) => wanted.has(step));
        if (matches.length) found.push(first[kind] + number);
        for (const step of matches) unseen.delete(step);
      });
    }
    for (const name of unseen) throw badArgument(`There is no ${kind.slice(0, -1)} "${name}".`);
  }
}
