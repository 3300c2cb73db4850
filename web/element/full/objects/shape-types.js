// The shapes that can be generated, with their parameters. The app builds its fields from this too.
import { badArgument } from '../../options.js';

/** @typedef {{ initial: number | boolean, min?: number, max?: number, isCount?: boolean }} Parameter */
/** @typedef {'box' | 'grid' | 'sphere' | 'cylinder' | 'cone'} ShapeType */
/**
 * @typedef {object} Shape
 * @property {ShapeType} type
 * @property {string} [name]
 * @property {string} [color] Any CSS colour.
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [depth]
 * @property {number} [subdivisions]
 * @property {number} [columns]
 * @property {number} [rows]
 * @property {number} [radius]
 * @property {number} [topRadius]
 * @property {number} [bottomRadius]
 * @property {number} [slices]
 * @property {number} [stacks]
 * @property {boolean} [caps]
 */

const DEFAULT_COLOR = '#b8b8b8';

/** @param {number} initial @returns {Parameter} */
const length = (initial, min = 1e-9) => ({ initial, min, max: 1e9 });
/** @param {number} initial @param {number} min @param {number} max @returns {Parameter} */
const count = (initial, min, max) => ({ initial, min, max, isCount: true });

/** @param {number} topRadius */
const cylinder = (topRadius) => ({
  generator: 'cylinder',
  parameters: {
    topRadius: length(topRadius, 0),
    bottomRadius: length(0.5, 0),
    height: length(1),
    slices: count(48, 3, 1024),
    stacks: count(1, 1, 512),
    caps: { initial: true },
  },
});

/** @type {Record<ShapeType, { title: string, generator: string, parameters: Record<string, Parameter> }>} */
export const SHAPE_TYPES = {
  box: {
    title: 'Box',
    generator: 'box',
    parameters: {
      width: length(1),
      height: length(1),
      depth: length(1),
      subdivisions: count(1, 1, 256),
    },
  },
  sphere: {
    title: 'Sphere',
    generator: 'sphere',
    parameters: { radius: length(0.5), slices: count(48, 3, 1024), stacks: count(24, 2, 512) },
  },
  cylinder: { title: 'Cylinder', ...cylinder(0.5) },
  cone: { title: 'Cone', ...cylinder(0) },
  grid: {
    title: 'Grid',
    generator: 'grid',
    parameters: {
      width: length(1),
      depth: length(1),
      columns: count(10, 1, 512),
      rows: count(10, 1, 512),
    },
  },
};

/** @param {string} name @param {Parameter} parameter @param {any} value */
function checkParameter(name, { initial, min = 0, max = 1, isCount }, value) {
  const isWhole = !isCount || Number.isInteger(value);
  if (typeof value === typeof initial && value >= min && value <= max && isWhole) return;
  const wanted =
    typeof initial === 'boolean'
      ? 'true or false'
      : `a ${isCount ? 'whole ' : ''}number from ${min} to ${max}`;
  throw badArgument(`"${name}" must be ${wanted}, not "${value}".`);
}

/**
 * With the defaults filled in. Throws if it is no shape.
 * @param {Shape} given
 * @returns {Shape & { name: string, color: string }}
 */
export function completeShape(given) {
  if (!Object.hasOwn(SHAPE_TYPES, given.type))
    throw badArgument(`"type" must be one of ${Object.keys(SHAPE_TYPES).join(', ')}.`);
  const { title, parameters } = SHAPE_TYPES[given.type];
  const { type, name = title, color = DEFAULT_COLOR, ...values } = given;
  if (typeof name !== 'string' || !name) throw badArgument('"name" must be some text.');
  if (typeof color !== 'string' || !CSS.supports('color', color))
    throw badArgument(`"color" must be a CSS colour, not "${color}".`);
  for (const [key, value] of Object.entries(values)) {
    if (!Object.hasOwn(parameters, key)) throw badArgument(`A ${type} has no "${key}".`);
    checkParameter(key, parameters[key], value);
  }
  const defaults = Object.entries(parameters).map(([key, { initial }]) => [key, initial]);
  const shape = { type, name, color, ...Object.fromEntries(defaults), ...values };
  if (shape.topRadius === 0 && shape.bottomRadius === 0)
    throw badArgument('"topRadius" and "bottomRadius" cannot both be 0.');
  return shape;
}
