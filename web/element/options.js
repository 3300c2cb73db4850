// The one table of options. It yields the element's attributes, the link format and the types.
import { PlinthError } from '../loader/errors.js';

/**
 * @typedef {object} Options
 * @property {'shaded' | 'unlit' | 'wireframe' | 'edges' | 'normals' | 'uv' | 'facing'} display
 * @property {string} defaultColor
 * @property {boolean} grid
 * @property {'auto' | 'studio' | 'headlight' | 'outdoor'} lighting
 * @property {string} keyLight
 * @property {number} exposure
 * @property {'auto' | 'forward' | 'deferred'} lightPath
 * @property {boolean} shadows
 * @property {boolean} groundShadow
 * @property {boolean} ambientOcclusion
 * @property {'multiply' | 'average' | 'off'} vertexColors
 * @property {'up' | 'down'} normalMapGreen
 * @property {string} background
 * @property {'orbit' | 'fps' | 'walk' | 'none'} controls
 * @property {'auto' | 'y' | 'z'} up
 * @property {boolean} autoRotate
 * @property {boolean} cullBackFaces
 * @property {boolean} active
 * @property {boolean} toolbar
 * @property {boolean} gizmo
 * @property {boolean} refit
 * @property {number} speed
 * @property {number} eyeHeight
 * @property {number} tessellation
 * @property {string} encoding
 */
/**
 * @typedef {object} Option
 * @property {string | number | boolean} initial
 * @property {string} help
 * @property {string[]} [values]
 * @property {[number, number]} [range]
 * @property {(text: string) => unknown} [accepts] False, or throws, for a bad text.
 * @property {string} [expects]
 * @property {unknown[]} [basic] If given, any other value needs the code in full/.
 */

/** @type {Omit<Option, 'help'>} */
const COLOR = {
  initial: 'auto',
  accepts: (text) => text === 'auto' || CSS.supports('color', text),
  expects: 'a CSS colour or "auto"',
};

/** @type {Record<keyof Options, Option>} */
export const OPTIONS = {
  display: {
    initial: 'shaded',
    values: ['shaded', 'unlit', 'wireframe', 'edges', 'normals', 'uv', 'facing'],
    basic: ['shaded', 'unlit'],
    help: 'How surfaces are drawn',
  },
  background: {
    ...COLOR,
    help: "The colour behind the model; auto is the theme's",
  },
  defaultColor: { ...COLOR, basic: ['auto'], help: 'The colour of faces without a material' },
  grid: { initial: false, basic: [false], help: 'Draw a grid on the ground' },
  lighting: {
    initial: 'auto',
    values: ['auto', 'studio', 'headlight', 'outdoor'],
    basic: ['auto'],
    help: 'The lights',
  },
  keyLight: {
    initial: 'auto',
    accepts: (text) => /^(auto|-?\d+ -?\d+)$/.test(text),
    expects: 'two whole numbers or "auto"',
    basic: ['auto'],
    help: 'Degrees right of and above the camera',
  },
  exposure: { initial: 1, range: [0.01, 100], basic: [1], help: 'Multiplies the lights' },
  lightPath: {
    initial: 'auto',
    values: ['auto', 'forward', 'deferred'],
    help: 'How lights are drawn',
  },
  shadows: { initial: true, help: 'Draw shadows of the key light' },
  groundShadow: { initial: true, help: 'Draw a shadow on the ground' },
  ambientOcclusion: { initial: true, help: 'Darken corners' },
  vertexColors: {
    initial: 'multiply',
    values: ['multiply', 'average', 'off'],
    basic: ['multiply'],
    help: 'How vertex colours join a texture',
  },
  normalMapGreen: {
    initial: 'up',
    values: ['up', 'down'],
    basic: ['up'],
    help: "The way of a normal map's green",
  },
  controls: {
    initial: 'orbit',
    values: ['orbit', 'fps', 'walk', 'none'],
    basic: ['orbit', 'fps', 'none'],
    help: 'How the camera is steered',
  },
  up: { initial: 'auto', values: ['auto', 'y', 'z'], help: "The model's up axis" },
  autoRotate: { initial: false, help: 'Turn the model slowly' },
  cullBackFaces: { initial: false, help: 'Hide the back of each face' },
  active: { initial: false, help: 'Take the wheel and every swipe without a click first' },
  toolbar: { initial: true, help: 'Offer buttons to reset, fly and fill the screen' },
  gizmo: { initial: false, basic: [false], help: 'Show the axes, which turn the camera to a side' },
  refit: { initial: false, basic: [false], help: 'Keep a framed model framed on resizing' },
  speed: { initial: 1, range: [0.01, 100], help: 'How fast the keys fly' },
  tessellation: {
    initial: 16,
    range: [1, 64],
    accepts: Number.isInteger,
    expects: 'a whole number from 1 to 64',
    help: 'Cells along each side of a Bézier patch',
  },
  eyeHeight: { initial: 0, range: [0, 1e9], help: 'For walking; 0 suits the model' },
  encoding: {
    initial: 'utf-8',
    accepts: (text) => new TextDecoder(text),
    expects: 'a TextDecoder label',
    help: 'The encoding of names inside files',
  },
};

export const defaultOptions = () =>
  /** @type {Options} */ (
    Object.fromEntries(Object.entries(OPTIONS).map(([name, { initial }]) => [name, initial]))
  );

/** @param {Options} options */
export const needsFeatures = (options) =>
  Object.entries(options).some(
    ([name, value]) => optionNamed(name).basic?.includes(value) === false,
  );

/** @param {string} name */
export const attributeOf = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @param {string} message */
export const badArgument = (message) => new PlinthError({ code: 'bad-argument', message });

/** @param {string} name */
function optionNamed(name) {
  if (!Object.hasOwn(OPTIONS, name)) throw badArgument(`There is no option "${name}".`);
  return OPTIONS[/** @type {keyof Options} */ (name)];
}

/** @param {Option} option @param {any} value */
function isAllowed({ initial, values, range, accepts }, value) {
  if (typeof value !== typeof initial) return false;
  if (range && !(value >= range[0] && value <= range[1])) return false;
  try {
    return values?.includes(value) ?? (!accepts || Boolean(accepts(value)));
  } catch {
    return false;
  }
}

/** Throws for an unknown name or a bad value. @param {string} name @param {unknown} value */
export function checkOption(name, value) {
  const option = optionNamed(name);
  if (isAllowed(option, value)) return;
  const { values, range, expects } = option;
  const wanted =
    expects ??
    (values
      ? `one of ${values.join(', ')}`
      : range
        ? `a number from ${range.join(' to ')}`
        : 'true or false');
  throw badArgument(`The option "${name}" must be ${wanted}, not "${value}".`);
}

/**
 * The value that the text of an attribute or link stands for. Throws if there is none.
 * @param {string} name
 * @param {string} text
 * @returns {any}
 */
export function parseOption(name, text) {
  const type = typeof optionNamed(name).initial;
  /** @type {unknown} */
  let value = type === 'number' ? Number(text) : text;
  if (type === 'boolean' && /^(|true|1|false|0)$/.test(text)) value = !/^(false|0)$/.test(text);
  checkOption(name, value);
  return value;
}
