import { writeFile } from 'node:fs/promises';
import { launchBrowser } from '../browser.js';
import { random } from './random.js';

const NOISE_SIZE = 128;

/**
 * Writes square JPEGs about as hard to decode as photographs. Node has no JPEG encoder, so the
 * browser paints them.
 * @param {string[]} paths
 * @param {number} size
 */
export async function writeTextures(paths, size) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    for (const [texture, path] of paths.entries()) {
      const noise = Array.from({ length: 4 * NOISE_SIZE ** 2 }, (_, i) => 255 * random(i, texture));
      const url = await page.evaluate(paint, { size, noise: noise.map(Math.round).join() });
      await writeFile(path, Buffer.from(url.slice(url.indexOf(',')), 'base64'));
    }
  } finally {
    await browser.close();
  }
}

/**
 * Runs in the page: lays one tile of noise over a stone colour at several scales.
 * @param {{ size: number, noise: string }} job
 */
function paint({ size, noise }) {
  /** @param {number} width */
  const square = (width) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height: width });
    const context = canvas.getContext('2d', { willReadFrequently: true });
    return /** @type {CanvasRenderingContext2D} */ (context);
  };
  const levels = Uint8ClampedArray.from(noise.split(','), Number);
  const tile = square(Math.sqrt(levels.length / 4));
  tile.putImageData(new ImageData(levels, tile.canvas.width), 0, 0);

  const texture = square(size);
  texture.fillStyle = '#b08050';
  texture.fillRect(0, 0, size, size);
  texture.fillStyle = /** @type {CanvasPattern} */ (texture.createPattern(tile.canvas, 'repeat'));
  texture.globalAlpha = 0.3;
  for (const scale of [size / 64, 9, 1]) {
    texture.setTransform(scale, 0, 0, scale, 0, 0);
    texture.fillRect(0, 0, size / scale, size / scale);
  }
  return texture.canvas.toDataURL('image/jpeg', 0.9);
}
