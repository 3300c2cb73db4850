import { PNG } from 'pngjs';

const NOTICEABLE_LEVELS = 8;

/**
 * The share of a picture that is not background. Each row is compared with its own first pixel,
 * since a background may be a gradient.
 * @param {Buffer} png
 */
export function coverageOf(png) {
  const { data, width, height } = PNG.sync.read(png);
  let covered = 0;
  for (let at = 0; at < data.length; at += 4) {
    const rowStart = at - (at % (4 * width));
    const differs = (/** @type {number} */ channel) =>
      Math.abs(data[at + channel] - data[rowStart + channel]) > NOTICEABLE_LEVELS;
    if (differs(0) || differs(1) || differs(2)) covered++;
  }
  return covered / (width * height);
}
