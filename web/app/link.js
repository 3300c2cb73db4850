// Reads the page's link: `#model=URL&camera=ex,ey,ez,tx,ty,tz,ux,uy,uz,fov&OPTION=VALUE`.

import { OPTIONS, parseOption } from '../element/options.js';

/** @typedef {[number, number, number]} Vector */
/**
 * @typedef {object} Link
 * @property {string[]} models
 * @property {{ eye: Vector, target: Vector, up: Vector, fov: number } | null} camera
 * @property {Record<string, unknown>} options
 * @property {string[]} faults Why some values were left out.
 */

const CAMERA_NUMBERS = 10;

/**
 * @param {string} text
 * @returns {Link['camera']}
 */
function parseCamera(text) {
  const numbers = text.split(',').map((word) => (word.trim() ? Number(word) : NaN));
  if (numbers.length !== CAMERA_NUMBERS || !numbers.every(Number.isFinite)) {
    throw new RangeError('camera takes ten numbers: eye, target, up and field of view');
  }
  const [ex, ey, ez, tx, ty, tz, ux, uy, uz, fov] = numbers;
  return { eye: [ex, ey, ez], target: [tx, ty, tz], up: [ux, uy, uz], fov };
}

/** A bad value costs only itself, so that the model still opens. @param {string} hash */
export function parseLink(hash) {
  /** @type {Link} */
  const link = { models: [], camera: null, options: {}, faults: [] };
  for (const [name, text] of new URLSearchParams(hash.replace(/^#/, ''))) {
    try {
      if (name === 'model' && text) link.models.push(text);
      else if (name === 'camera') link.camera = parseCamera(text);
      else if (Object.hasOwn(OPTIONS, name)) link.options[name] = parseOption(name, text);
    } catch (error) {
      link.faults.push(/** @type {Error} */ (error).message);
    }
  }
  return link;
}
