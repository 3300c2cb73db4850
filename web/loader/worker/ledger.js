// Settles, in the file's order, what each range inherits: line numbers, material, part, smoothing.
import { LIMITS } from './limits.js';
import { makeName, splitNames } from './names.js';
import { refusal } from './problems.js';

/** @import { Name } from '../types.js' */
/** @import { Note } from './problems.js' */
/** @typedef {Record<'runs' | 'corners' | 'citations' | 'needs', ArrayBuffer> & { relative: number }} Draft */
/**
 * A reply of src/wasm/import/obj.c.
 * @typedef {Record<'positions' | 'uvs' | 'normals' | 'colors' | 'paint' | 'paintRuns' | 'names' |
 *   'materialLines' | 'libraries' | 'styles' | 'state' | 'samples' | 'freeForm' | 'weights', ArrayBuffer> &
 *   Record<'size' | 'lines' | 'elements' | 'colorTraits' | 'materialLine', number> &
 *   { notes?: Note[], drafts?: Draft[], scattered?: ArrayBuffer, binEnds?: ArrayBuffer }} Range
 */

/** Words in a pl_obj_state, and in a pl_style. */
export const STYLE_WORDS = 5;
const SMOOTH_BY_ANGLE = 1;
const NO_NAME = makeName('', '', 0);

export class Ledger {
  lines = 0;
  hasBareFaces = false;
  /** @type {Map<string, Name>} */
  libraries = new Map();
  /** @type {Name[]} Those that elements use; the first is material 1. */
  materials = [];
  /** @type {string[]} */
  partNames = [];

  /** @type {Map<string, number>} */
  #partNumbers = new Map();
  /** @type {Map<string, number>} */
  #materialNumbers = new Map();
  /** @type {{ material: Name | null, object: Name, group: Name, smoothing: number }} */
  #state = { material: null, object: NO_NAME, group: NO_NAME, smoothing: SMOOTH_BY_ANGLE };
  #file;
  #decoder;

  /** @param {string} file @param {TextDecoder} decoder */
  constructor(file, decoder) {
    this.#file = file;
    this.#decoder = decoder;
  }

  /**
   * Takes in the next range, and gives its styles as pl_styles.
   * @param {Range} range
   */
  settle(range) {
    const [keys, texts] = [splitNames(range.names), splitNames(range.names, this.#decoder)];
    const lines = new Uint32Array(range.materialLines);
    /** @type {(number: number, line: number) => Name} */
    const name = (number, line) => makeName(keys[number - 1], texts[number - 1], this.lines + line);
    /** @param {Uint32Array} own @param {number} at @param {number} materialLine */
    const inherit = (own, at, materialLine) => ({
      material: own[at + 1] ? name(own[at + 1], materialLine) : this.#state.material,
      object: own[at + 2] ? name(own[at + 2], 0) : this.#state.object,
      group: own[at + 3] ? name(own[at + 3], 0) : this.#state.group,
      smoothing: own[at + 4] || this.#state.smoothing,
    });

    const libraries = new Uint32Array(range.libraries);
    for (let at = 0; at < libraries.length; at += 2) {
      const library = name(libraries[at], libraries[at + 1]);
      if (!this.libraries.has(library.key)) this.libraries.set(library.key, library);
    }

    const styles = new Uint32Array(range.styles);
    for (let at = 0; at < styles.length; at += STYLE_WORDS) {
      const { material, object, group, smoothing } = inherit(styles, at, lines[at / STYLE_WORDS]);
      styles.set(
        [this.#number(material), this.#partNumber(object, group), smoothing, this.lines],
        at + 1,
      );
    }
    this.#state = inherit(new Uint32Array(range.state), 0, range.materialLine);
    this.lines += range.lines;
    return styles;
  }

  /** @param {Name} object @param {Name} group */
  #partNumber(object, group) {
    const key = `${object.key}\n${group.key}`;
    const number =
      this.#partNumbers.get(key) ?? this.partNames.push(`${object.text}\n${group.text}`) - 1;
    this.#partNumbers.set(key, number);
    return number;
  }

  /** @param {Name | null} material */
  #number(material) {
    if (!material) {
      this.hasBareFaces = true;
      return 0;
    }
    let number = this.#materialNumbers.get(material.key);
    if (number === undefined) {
      if (this.materials.length === LIMITS.materials)
        throw refusal('too-many-materials', { file: this.#file, line: material.line });
      number = this.materials.push(material);
      this.#materialNumbers.set(material.key, number);
    }
    return number;
  }
}
