// Finds and reads the MTL files of a model.
import { isLibrary } from '../file-kinds.js';
import { collect, openContent } from './content.js';
import { LIMITS } from './limits.js';
import { readings, readName } from './names.js';
import { stemOf } from './paths.js';
import { explain, Problems, warning } from './problems.js';

/** @import { MaterialNeeds, Name, Warning } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */
/**
 * @typedef {object} Material
 * @property {Name} name
 * @property {Entry} library
 * @property {Uint8Array} values A pl_material.
 * @property {number} opacity
 * @property {number} needsFull
 * @property {number} blackDiffuseLine
 * @property {number} loneTransparencyLine
 * @property {number} zeroOpacityLine
 * @property {{ role: number, file: Name }[]} maps
 */
/** @typedef {{ entry: Entry, materials: Material[], warnings: Warning[] }} Library */

/** @param {Opening} opening @param {Entry} entry @returns {Promise<Library>} */
async function readLibrary(opening, entry) {
  const problems = new Problems();
  try {
    const { blob, blocks, decoder } = await openContent(opening, entry, LIMITS.libraryBytes);
    const file = blocks ? await collect(blocks) : blob;
    const { notes, materials = [] } = await opening.tools.importer.call('read_library', {}, file);
    problems.addNotes(notes, entry.path, 0);
    const nameOf = (/** @type {any} */ record) => readName(record.name, decoder, record.line);
    const describe = (/** @type {any} */ record) => ({
      ...record,
      name: nameOf(record),
      library: entry,
      values: new Uint8Array(record.values),
      maps: (record.maps ?? []).map((/** @type {any} */ map) => ({
        role: map.role,
        file: nameOf(map),
      })),
    });
    return { entry, materials: materials.map(describe), warnings: problems.warnings };
  } catch (error) {
    opening.signal.throwIfAborted();
    return { entry, materials: [], warnings: [explain(error, entry.path)] };
  } finally {
    opening.meter.finish(entry.id);
  }
}

/** One mtllib line may name several files, and their names may hold spaces. @param {string} text */
function splitReferences(text) {
  const [uncommented] = readings(text).slice(-1);
  const quoted = [...text.matchAll(/"([^"]+)"/g)].map(([, name]) => name);
  const names = quoted.length > 1 ? quoted : uncommented.split(/(?<=\.mtl)[ ,;]+/i);
  return names.length > 1 ? names.filter(Boolean) : [text];
}

export class Libraries {
  #opening;
  /** @type {Map<string, Promise<Library>>} */
  #read = new Map();
  /** @type {Entry[] | undefined} */
  #all;

  /** @param {Opening} opening */
  constructor(opening) {
    this.#opening = opening;
  }

  /** @param {Entry} entry */
  #library(entry) {
    const library = this.#read.get(entry.id) ?? readLibrary(this.#opening, entry);
    this.#read.set(entry.id, library);
    return library;
  }

  /**
   * The library with the model's own name, as when both were renamed; or else the only one that
   * defines the model's materials.
   * @param {Entry} model
   * @param {MaterialNeeds} needs
   */
  async #substitute(model, needs) {
    const { files, finder } = this.#opening;
    const name = `${stemOf(model.path)}.mtl`;
    const worthAsking = needs.libraries.length || needs.materials.length;
    const namesake = worthAsking ? await finder.find(name, model) : files.atPath(name, model);
    if (namesake) return this.#library(namesake);

    const others = (this.#all ??= [...files.entries].filter((entry) => isLibrary(entry.path)));
    if (others.length !== 1) return undefined;
    const only = await this.#library(others[0]);
    const defined = new Set(only.materials.map((material) => material.name.key));
    const fits = needs.materials.length
      ? needs.materials.every(({ key }) => defined.has(key))
      : this.#opening.modelCount === 1;
    return fits ? only : undefined;
  }

  /**
   * @param {Entry} model
   * @param {MaterialNeeds} needs
   * @param {Problems} problems
   * @returns {Promise<{ libraries: Library[], complete: boolean }>}
   */
  async of(model, needs, problems) {
    const { finder } = this.#opening;
    /** @type {(name: Name) => Promise<{ name: Name, entry?: Entry }[]>} */
    const follow = async (name) => {
      const parts = splitReferences(name.text);
      const find = async (/** @type {string} */ text) => {
        const entry = await finder.find(text, model);
        if (!entry || !finder.isBorrowed(entry, text, model))
          return { name: { ...name, text }, entry };
        // The model's own library, renamed with it, is likelier than another model's.
        const namesake = this.#opening.files.atPath(`${stemOf(model.path)}.mtl`, model);
        problems.add(finder.substituted({ ...name, text }, model, namesake ?? entry), text);
        return { name, entry: namesake ?? entry };
      };
      const whole = parts.length > 1 ? this.#opening.files.atPath(name.text, model) : undefined;
      return whole ? [{ name, entry: whole }] : Promise.all(parts.map(find));
    };
    const named = needs.libraries.filter(({ text }) => readings(text).every(Boolean));
    const references = (await Promise.all(named.map(follow))).flat();
    const found = new Set(references.flatMap(({ entry }) => entry ?? []));
    const libraries = await Promise.all([...found].map((entry) => this.#library(entry)));
    const lost = references.filter(({ entry }) => !entry).map(({ name }) => name);

    const substitute = libraries.length ? undefined : await this.#substitute(model, needs);
    if (substitute) {
      const [name, { entry }] = [lost.shift(), substitute];
      const facts = { file: model.path, detail: entry.path };
      problems.add(
        name ? finder.substituted(name, model, entry) : warning('unnamed-library', facts),
      );
      libraries.push(substitute);
    }
    for (const name of lost) problems.add(finder.missing(name, model), name.text);
    return { libraries, complete: !lost.length };
  }
}
