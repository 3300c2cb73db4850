// One light: checking what was given, and packing it for the engine.
import { checkVector } from '../../camera.js';
import { badArgument } from '../../options.js';
import { toLinear } from './colors.js';

/** @import { Light, Vector } from '../../../loader/types.js' */

/** PL_MAX_LIGHTS of src/render/lights.h. Ambient lights do not count. */
export const MAX_LIGHTS = 256;

/** In the order of pl_light_type, each with the fields that it has beside `type` and `name`. */
const FIELDS = {
  ambient: ['color', 'intensity', 'groundColor'],
  directional: ['color', 'intensity', 'space', 'model', 'direction'],
  point: ['color', 'intensity', 'space', 'model', 'position', 'range'],
  spot: [
    'color',
    'intensity',
    'space',
    'model',
    'position',
    'range',
    'direction',
    'innerAngle',
    'outerAngle',
  ],
};

const DEFAULTS = {
  color: [1, 1, 1],
  intensity: 1,
  space: 'world',
  position: [0, 0, 0],
  direction: [0, 0, -1],
  range: 0,
  innerAngle: 0,
  outerAngle: 45,
};

/** @param {string} name @param {unknown} value */
function checkNumber(name, value, most = Number.MAX_VALUE) {
  if (typeof value === 'number' && value >= 0 && value <= most) return value;
  const wanted = most === Number.MAX_VALUE ? 'of 0 or more' : `from 0 to ${most}`;
  throw badArgument(`A light's "${name}" must be a number ${wanted}, not "${value}".`);
}

/** @param {string} name @param {any} value */
const checkColor = (name, value) =>
  typeof value === 'string'
    ? toLinear(value)
    : checkVector(name, value).map((level) => checkNumber(name, level));

/** @type {Record<string, (name: string, value: any) => unknown>} */
const CHECKS = {
  color: checkColor,
  groundColor: checkColor,
  intensity: checkNumber,
  range: checkNumber,
  model: checkNumber,
  innerAngle: (name, value) => checkNumber(name, value, 90),
  outerAngle: (name, value) => checkNumber(name, value, 90),
  position: (name, value) => [...checkVector(name, value)],
  direction(name, value) {
    if (checkVector(name, value).some(Boolean)) return [...value];
    throw badArgument('A light\'s "direction" cannot be zero.');
  },
  space(_, value) {
    if (value === 'world' || value === 'camera') return value;
    throw badArgument(`A light's "space" must be world or camera, not "${value}".`);
  },
};

/** A copy with all the fields of its type, and linear colours. Throws if it is bad. @param {any} given @returns {Light} */
export function completeLight(given) {
  const { type, name, ...rest } = given ?? {};
  if (!Object.hasOwn(FIELDS, type))
    throw badArgument(
      `A light's "type" must be one of ${Object.keys(FIELDS).join(', ')}, not "${type}".`,
    );
  for (const field of Object.keys(rest))
    if (!Object.hasOwn(CHECKS, field)) throw badArgument(`A light has no "${field}".`);
  /** @type {any} */
  const light = name ? { type, name: String(name) } : { type };
  /** @type {Record<string, unknown>} */
  const defaults = { ...DEFAULTS, groundColor: rest.color ?? DEFAULTS.color };
  for (const field of FIELDS[/** @type {Light['type']} */ (type)]) {
    const value = rest[field] ?? defaults[field];
    if (value !== undefined) light[field] = CHECKS[field](field, value);
  }
  return light;
}

/**
 * The doubles of a pl_light.
 * @param {Light} light A complete one.
 * @param {number} object The slot of the model that carries it, or -1.
 * @param {number} exposure
 */
export function packLight(light, object, exposure) {
  const { type, space, range, innerAngle, outerAngle, position, direction, ...rest } = {
    ...DEFAULTS,
    groundColor: DEFAULTS.color,
    ...light,
  };
  const colors = /** @type {Vector[]} */ ([rest.color, rest.groundColor]).flat();
  return [
    Object.keys(FIELDS).indexOf(type),
    Number(space === 'camera'),
    object,
    range,
    ...[innerAngle, outerAngle].map((degrees) => (degrees * Math.PI) / 180),
    ...position,
    ...direction,
    ...colors.map((level) => level * rest.intensity * exposure),
  ];
}
