// Checks what `setSections` is given.
import { checkVector } from '../../camera.js';
import { badArgument } from '../../options.js';

/** @import { Vector } from '../../../loader/types.js' */
/** @import { SectionRequest } from './types.js' */

/** PL_MAX_CUTS of src/scene/plane.h. */
export const MOST_SECTIONS = 6;
const USUAL = { enabled: true, caps: true, handles: true, color: '#f0703c' };
const FIELDS = [...Object.keys(USUAL), 'axis', 'point', 'normal', 'range'];

/** @param {SectionRequest} request @returns {Vector} */
function normalOf({ axis, normal }) {
  if (axis === undefined) {
    const vector = checkVector('normal', normal);
    const size = Math.max(...vector.map(Math.abs));
    if (!size) throw badArgument('"normal" cannot be zero.');
    return /** @type {Vector} */ (vector.map((part) => part / size));
  }
  if (!/^-?[xyz]$/.test(axis)) throw badArgument('"axis" must be x, y, z, -x, -y or -z.');
  const sign = axis.startsWith('-') ? -1 : 1;
  return /** @type {Vector} */ ([...'xyz'].map((letter) => (axis.endsWith(letter) ? sign : 0)));
}

/** @param {SectionRequest} request */
function check(request) {
  if (typeof request !== 'object' || !request) throw badArgument('A section must be an object.');
  const unknown = Object.keys(request).find((name) => !FIELDS.includes(name));
  if (unknown) throw badArgument(`A section has no "${unknown}".`);
  const { point, color, enabled, caps, handles } = { ...USUAL, ...request };
  for (const [name, value] of Object.entries({ enabled, caps, handles }))
    if (typeof value !== 'boolean') throw badArgument(`"${name}" must be true or false.`);
  if (!CSS.supports('color', color)) throw badArgument('"color" must be a CSS colour.');
  return {
    point: point === undefined ? undefined : checkVector('point', point),
    normal: normalOf(request),
    looks: { color, enabled, caps, handles },
  };
}

/** @param {SectionRequest[]} requests */
export function checkSections(requests) {
  if (!Array.isArray(requests) || requests.length > MOST_SECTIONS)
    throw badArgument(`The sections must be a list of ${MOST_SECTIONS} at most.`);
  return Array.from(requests, check);
}
