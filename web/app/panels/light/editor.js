// The fields of one light, and the lights that the panel adds.
import { toCss } from '../../../element/full/lights/colors.js';
import { choiceRow, colorRow, numberRow, sliderRow, vectorRow } from '../../views/fields.js';
import { inOtherSpace } from './spaces.js';

/** @import { Light, Vector } from '../../../loader/types.js' */
/** @import { Camera } from '../../../element/camera.js' */

const ANGLE = {
  min: 0,
  max: 90,
  step: 1,
  format: (/** @type {number} */ degrees) => `${degrees}°`,
};

/** @param {number} number */
const rounded = (number) => Number(number.toPrecision(3));

/** One that stands half way from the eye to the target, and lights that well. @param {Light['type']} type @param {Camera} camera @returns {Light} */
export function newLight(type, { eye, target }) {
  const way = target.map((value, axis) => value - eye[axis]);
  const distance = Math.hypot(...way);
  const direction = /** @type {Vector} */ (way.map((value) => rounded(value / distance)));
  if (type === 'ambient') return { type, intensity: 0.1 };
  if (type === 'directional') return { type, direction, intensity: 0.3 };
  const position = /** @type {Vector} */ (
    target.map((value, axis) => value - rounded(way[axis] / 2))
  );
  const intensity = rounded(0.05 * distance ** 2);
  return { type, position, direction, intensity, innerAngle: 10, outerAngle: 20 };
}

/** @param {Light} light A complete one. @param {{ camera: Camera }} viewer @param {(changes: Partial<Light>) => void} change */
export function lightFields(light, viewer, change) {
  /** @param {keyof Light} field @param {(value: any) => any} [show] */
  const bind = (field, show = (value) => value) => ({
    value: show(light[field]),
    onChange: (/** @type {any} */ value) => change({ [field]: value }),
  });
  const direction = bind('direction');
  const turn = (/** @type {Vector} */ way) => way.some(Boolean) && direction.onChange(way);
  /** @type {Partial<Record<keyof Light, () => unknown>>} */
  const rows = {
    color: () => colorRow('Colour', bind('color', toCss)),
    groundColor: () => colorRow('From below', bind('groundColor', toCss)),
    intensity: () => numberRow('Intensity', bind('intensity'), { min: 0 }),
    range: () => numberRow('Range', bind('range'), { min: 0, unit: '0: no end' }),
    innerAngle: () => sliderRow('Full within', bind('innerAngle'), ANGLE),
    outerAngle: () => sliderRow('Dark beyond', bind('outerAngle'), ANGLE),
    space: () =>
      choiceRow(
        'Fixed to',
        { value: `${light.space}`, onChange: () => change(inOtherSpace(light, viewer.camera)) },
        { world: 'Scene', camera: 'Camera' },
      ),
    position: () => vectorRow('Position', bind('position')),
    direction: () => vectorRow('Direction', { ...direction, onChange: turn }),
  };
  return Object.entries(rows).map(([field, row]) => (field in light ? row() : null));
}
