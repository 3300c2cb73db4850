// What an export says of what it had to leave out or change, and why it may be refused.
import { PlinthError } from '../../errors.js';

/** @param {string} format @param {string} detail */
const WARNINGS = (format, detail) => ({
  'lines-lost': `${format} has no lines, so they are left out.`,
  'points-lost': `${format} has no points, so they are left out.`,
  'points-loose': `Points beside faces or lines are loose vertices in ${format}, which most programs do not show.`,
  'parts-merged': `${format} has no parts, so they are merged and their names are lost.`,
  'textures-lost': `${format} holds no images, so the textures are left out. GLB and OBJ keep them.`,
  'materials-baked': `${format} has no materials, so only their colours are kept.`,
  'colors-coarse': `${format} has one colour for each face, in 32 levels, which many programs ignore.`,
  'alpha-lost': `${format} cannot hold the transparency of ${detail}.`,
  'maps-lost': `${format} has no place for these maps, which are left out: ${detail}.`,
  'map-settings-lost': `${format} cannot hold the ${detail} of some maps.`,
  'precision-lost': `${format} has 32-bit coordinates, so vertices move by up to ${detail} units. The other formats keep them.`,
  'up-axis': `${format} is usually ${detail}-up and this model is not, so other programs may show it on its side. Its coordinates are kept, unless it is exported upright.`,
});

/** @typedef {keyof ReturnType<typeof WARNINGS>} WarningCode */

/** Each code once, with all its details. */
export class Warnings {
  /** @type {Map<WarningCode, Set<string>>} */
  #details = new Map();

  /** @param {WarningCode} code */
  add(code, detail = '') {
    this.#details.set(code, (this.#details.get(code) ?? new Set()).add(detail));
  }

  /** @param {string} format */
  list(format) {
    return [...this.#details].map(([code, details]) => ({
      code,
      message: WARNINGS(format.toUpperCase(), [...details].join(', '))[code],
    }));
  }
}

/** @param {string} cause */
export const nothingToExport = (cause) =>
  new PlinthError({ code: 'nothing-to-export', message: `There is nothing to export: ${cause}.` });

export const tooLargeForGlb = () =>
  new PlinthError({
    code: 'too-large',
    message: 'A GLB file holds at most 4 GiB. Hide some parts, or export PLY.',
  });

/** @param {string} file */
export const unreadable = (file) =>
  new PlinthError({
    code: 'unreadable',
    file,
    message: `${file}: It has changed or gone since it was opened. Open it again, and then export.`,
  });
