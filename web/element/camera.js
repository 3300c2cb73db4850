// The engine's camera, as the element's users see it.
import { badArgument } from './options.js';

/** @import { Vector } from '../loader/types.js' */
/** @typedef {{ eye: Vector, target: Vector, up: Vector, fov: number, projection: 'perspective' | 'orthographic' }} Camera */

/** @type {Camera} Until the engine is up. */
export const FIRST_CAMERA = {
  eye: [0, 0, 1],
  target: [0, 0, 0],
  up: [0, 1, 0],
  fov: 45,
  projection: 'perspective',
};

/** @param {Camera} camera */
export const packCamera = ({ eye, target, up, fov, projection }) =>
  Float64Array.of(...eye, ...target, ...up, fov, Number(projection === 'orthographic'));

/** @param {Float64Array} numbers @returns {Camera} */
export function unpackCamera(numbers) {
  const vector = (/** @type {number} */ at) =>
    /** @type {Vector} */ ([...numbers.subarray(at, at + 3)]);
  return {
    eye: vector(0),
    target: vector(3),
    up: vector(6),
    fov: numbers[9],
    projection: numbers[10] ? 'orthographic' : 'perspective',
  };
}

/** @param {string} name @param {any} value @returns {Vector} */
export function checkVector(name, value) {
  if (value?.length !== 3 || !Array.from(value).every((number) => Number.isFinite(number)))
    throw badArgument(`"${name}" must be three finite numbers.`);
  return [value[0], value[1], value[2]];
}

/** Throws if the result would be no camera. @param {Camera} camera @param {Partial<Camera>} changes @returns {Camera} */
export function changeCamera(camera, changes) {
  const unknown = Object.keys(changes).find((name) => !Object.hasOwn(camera, name));
  if (unknown) throw badArgument(`A camera has no "${unknown}".`);
  const [eye, target, up] = /** @type {const} */ (['eye', 'target', 'up']).map((name) =>
    checkVector(name, changes[name] ?? camera[name]),
  );
  const { fov = camera.fov, projection = camera.projection } = changes;
  if (eye.every((number, axis) => number === target[axis]))
    throw badArgument('The eye cannot be at the target.');
  if (!up.some(Boolean)) throw badArgument('"up" cannot be zero.');
  if (!(Number.isFinite(fov) && fov > 0 && fov < 180))
    throw badArgument('"fov" must be between 0 and 180 degrees.');
  if (projection !== 'perspective' && projection !== 'orthographic')
    throw badArgument('"projection" must be perspective or orthographic.');
  return { eye, target, up, fov, projection };
}
