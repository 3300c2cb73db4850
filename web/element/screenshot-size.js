import { badArgument } from './options.js';

/** @typedef {{ width: number, height: number }} Size */

const MAX_SIDE = 16384;

/** A side that is left out follows the element's shape. @param {Partial<Size>} given @param {Size} own */
export function screenshotSize(given, own) {
  const { width = Math.round(((given.height ?? own.height) * own.width) / own.height) } = given;
  const { height = Math.round((width * own.height) / own.width) } = given;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE))
    throw badArgument(`A screenshot's sides must be whole numbers from 1 to ${MAX_SIDE}.`);
  return { width, height };
}
