// The link format: `#model=URL&camera=ex,ey,ez,tx,ty,tz,ux,uy,uz,fov&OPTION=VALUE`.

import { changeCamera, FIRST_CAMERA } from '../element/camera.js';
import { OPTIONS, parseOption } from '../element/options.js';
import { translateO3dvLink } from './o3dv-link.js';

/** @import { Camera } from '../element/camera.js' */
/**
 * @typedef {object} Link
 * @property {string[]} models
 * @property {Partial<Camera>} camera
 * @property {string} alt What the model is, for those who cannot see it.
 * @property {Record<string, unknown>} options
 * @property {string[]} faults Why some values were left out.
 */

const CAMERA_NUMBERS = 10;
/** Finer than a pixel of any screen. */
const DIGITS_OF_DISTANCE = 6;

/** @param {string} text @returns {Partial<Camera>} */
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
  const link = { models: [], camera: {}, alt: '', options: {}, faults: [] };
  const addToCamera = (/** @type {object} */ changes) => {
    changeCamera(FIRST_CAMERA, changes); // Throws for what is no camera.
    Object.assign(link.camera, changes);
  };
  const query = hash.replace(/^#/, '');
  for (const [name, text] of translateO3dvLink(query) ?? new URLSearchParams(query)) {
    try {
      if (name === 'model' && text) link.models.push(text);
      else if (name === 'camera') addToCamera(parseCamera(text));
      else if (name === 'projection') addToCamera({ projection: text });
      else if (name === 'alt') link.alt = text;
      else if (Object.hasOwn(OPTIONS, name)) link.options[name] = parseOption(name, text);
    } catch (error) {
      link.faults.push(/** @type {Error} */ (error).message);
    }
  }
  return link;
}

/** Rounds by the distance to the target, since a survey's coordinates dwarf it. @param {Camera} camera */
function formatCamera({ eye, target, up, fov }) {
  const distance = Math.hypot(...eye.map((value, axis) => value - target[axis]));
  const decimals = Math.min(Math.max(DIGITS_OF_DISTANCE - Math.ceil(Math.log10(distance)), 0), 100);
  return [
    ...[...eye, ...target].map((value) => value.toFixed(decimals)),
    ...[...up, fov].map((value) => value.toFixed(DIGITS_OF_DISTANCE)),
  ]
    .map((text) => encodeURIComponent(Number(text)))
    .join();
}

/** @param {Omit<Link, 'camera' | 'faults'> & { camera: Camera }} link */
export function formatLink({ models, camera, alt, options }) {
  // Slashes and colons are safe here, and keep an address readable.
  const pair = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    `${new URLSearchParams({ [name]: `${value}` })}`.replace(/%2F|%3A/g, decodeURIComponent);
  return `#${[
    ...models.map((url) => pair('model', url)),
    `camera=${formatCamera(camera)}`,
    ...(camera.projection === FIRST_CAMERA.projection
      ? []
      : [pair('projection', camera.projection)]),
    ...Object.entries(options).map(([name, value]) => pair(name, value)),
    ...(alt ? [pair('alt', alt)] : []),
  ].join('&')}`;
}
