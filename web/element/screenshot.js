import { BEST } from './easel.js';
import { badArgument } from './options.js';

/** @import { Easel, View } from './easel.js' */
/** @typedef {{ width: number, height: number }} Size */

const MAX_SIDE = 16384;
const TILE_SIZE = 2048;

/** A side that is left out follows the element's shape. @param {Partial<Size>} given @param {Size} own */
export function screenshotSize(given, own) {
  const { width = Math.round(((given.height ?? own.height) * own.width) / own.height) } = given;
  const { height = Math.round((width * own.height) / own.width) } = given;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE))
    throw badArgument(`A screenshot's sides must be whole numbers from 1 to ${MAX_SIDE}.`);
  return { width, height };
}

/** In tiles, so that the GPU's limits do not bound its size. @param {Easel} easel @param {View} view */
export async function drawScreenshot(easel, view) {
  const canvas = new OffscreenCanvas(view.width, view.height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  for (let y = 0; y < view.height; y += TILE_SIZE) {
    for (let x = 0; x < view.width; x += TILE_SIZE) {
      const width = Math.min(TILE_SIZE, view.width - x);
      const height = Math.min(TILE_SIZE, view.height - y);
      const tile = Int32Array.of(x, y, width, height);
      easel.begin(view, { tile, offscreen: true, quality: BEST });
      await easel.finish(true);
      context?.putImageData(new ImageData(easel.readPixels(), width), x, view.height - y - height);
    }
  }
  return canvas;
}
