// Between CSS colours and the linear ones of lights.
import { resolveBackground } from '../../background.js';
import { badArgument } from '../../options.js';

/** @param {string} color */
export function toLinear(color) {
  if (!CSS.supports('color', color)) throw badArgument(`"${color}" is not a CSS colour.`);
  return [...resolveBackground(document.createElement('i'), color).subarray(0, 3)].map((level) =>
    level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4,
  );
}

/** @param {import('../../../loader/types.js').Light['color']} color */
export const toCss = (color = 'white') =>
  typeof color === 'string' ? color : `color(srgb-linear ${color.join(' ')})`;
