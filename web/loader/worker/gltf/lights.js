// A glTF's punctual lights, as the element's lights API has them.

/** @import { Light as PunctualLight } from '@gltf-transform/extensions' */
/** @import { Light, Vector } from '../../types.js' */
/** @import { Tree } from './tree.js' */
/** @import { Affine } from './types.js' */

/** Times white. Lights in real lux and candela are thousands of times that, and need a camera's exposure. */
const [GLARING, WELL_LIT] = [10, 1.5];
const FAR = 1e30;

/** @param {number} value @param {number} most */
const within = (value, most) => Math.min(Math.max(value, 0), most);

/** @param {PunctualLight} light @param {Affine} transform @returns {Light[]} */
function lightAt(light, transform) {
  const [z, position] = /** @type {Vector[]} */ ([transform.slice(6, 9), transform.slice(9)]);
  if (!transform.every((value) => Math.abs(value) < FAR) || !z.some(Boolean)) return [];
  const type = light.getType();
  const [innerAngle, outerAngle] = [light.getInnerConeAngle(), light.getOuterConeAngle()].map(
    (radians) => within((radians * 180) / Math.PI, 90),
  );
  const direction = /** @type {Vector} */ (z.map((value) => 0 - value / Math.hypot(...z)));
  return [
    {
      type,
      name: light.getName(),
      color: /** @type {Vector} */ (light.getColor().map((level) => within(level, 1))),
      // An intensity of 1 shows white as white, which takes π lux.
      intensity: within(light.getIntensity(), FAR) / Math.PI,
      ...(type !== 'point' && { direction }),
      ...(type !== 'directional' && { position, range: within(light.getRange() ?? 0, FAR) }),
      ...(type === 'spot' && { innerAngle, outerAngle }),
    },
  ];
}

/** @param {Tree} tree @param {PunctualLight[]} lights */
export const listLights = ({ lit }, lights) =>
  lit.flatMap(({ light, transform }) => lightAt(lights[light], transform));

/** Dims all lights alike if they would bleach the model. @param {Light[]} lights @param {[Vector, Vector]} bounds */
export function exposed(lights, [low, high]) {
  const reach = Math.hypot(...low.map((value, axis) => high[axis] - value)) / 4;
  const brightness = lights.reduce((sum, { intensity = 1, position }) => {
    const offset = position?.map((value, axis) => value - (low[axis] + high[axis]) / 2);
    return sum + intensity / (offset ? Math.max(Math.hypot(...offset), reach) ** 2 : 1);
  }, 0);
  const factor = brightness > GLARING ? WELL_LIT / brightness : 1;
  return lights.map((light) => ({ ...light, intensity: (light.intensity ?? 1) * factor }));
}
