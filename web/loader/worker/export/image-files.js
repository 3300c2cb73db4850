// The image files of an export: copies without their metadata, or PNGs that are made anew.
import { encode } from 'fast-png';
import { decodeImage } from '../images.js';
import { encodePng } from '../png.js';
import { BARE_PARTS } from './bare-images.js';
import { readBitmap } from './read-bitmap.js';
import { unreadable } from './wording.js';

/** @import { Exporting } from './exporting.js' */
/** @import { SourceImage } from './types.js' */
/** @typedef {{ image: SourceImage } & Record<'from' | 'to' | 'base' | 'gain', number>} Layer The pl_channel `to` becomes `base` + `gain` × `from`. */
/**
 * @typedef {object} Recipe
 * @property {SourceImage} [image] White, if absent.
 * @property {Layer[]} layers
 */

/** @param {Exporting} exporting @param {SourceImage} image @param {number} width @param {number} height */
async function pixelsOf({ context: { importer, toolkit } }, { blob, info, path }, width, height) {
  const request = { blob, info, width, height, srgb: true };
  const decoded = await decodeImage(importer, toolkit, request).catch(() => undefined);
  if (!decoded || 'problem' in decoded) throw unreadable(path);
  const pixels = readBitmap(decoded.bitmap);
  decoded.bitmap.close();
  return pixels;
}

/** Its file, read now: a Blob that only referred to it would fail later, if it has changed on disk. @param {SourceImage} image */
async function copyImage({ blob, info: { format }, path }) {
  const stored = await blob.arrayBuffer().catch(() => Promise.reject(unreadable(path)));
  const bytes = new Uint8Array(stored);
  return new Blob(BARE_PARTS[format]?.(bytes) ?? [bytes], {
    type: `image/${format.toLowerCase()}`,
  });
}

/** @param {ImageData} image */
function isSolid({ data }) {
  for (let at = 3; at < data.length; at += 4) if (data[at] < 255) return false;
  return true;
}

/** The file itself if it has one of those `formats`, and else a PNG. @param {Exporting} exporting @param {Recipe} recipe @param {string[]} formats @returns {Promise<Blob>} */
export async function makeImage(exporting, { image, layers }, formats) {
  if (image && formats.includes(image.info.format) && !layers.length) return copyImage(image);
  const sources = [image ?? [], layers.map((layer) => layer.image)].flat();
  const width = Math.max(...sources.map(({ info }) => info.width));
  const height = Math.max(...sources.map(({ info }) => info.height));
  /** @type {Record<string, Promise<ImageData>>} One image often supplies two channels. */
  const decoded = {};
  const pixelsOnce = (/** @type {SourceImage} */ source) =>
    (decoded[source.id] ??= pixelsOf(exporting, source, width, height));
  const pixels = image
    ? await pixelsOnce(image)
    : new ImageData(new Uint8ClampedArray(4 * width * height).fill(255), width);
  for (const { image, ...mapping } of layers) {
    const { data: source } = await pixelsOnce(image);
    exporting.wasm.call('copy_channel', { pixels: pixels.data, source, ...mapping });
  }
  // The browser's encoder is quicker and packs better, but is exact only for solid pixels.
  if (isSolid(pixels))
    return encodePng({
      width,
      height,
      strips: [{ x: 0, y: 0, width, pixels: pixels.data.buffer }],
    });
  const file = /** @type {Uint8Array<ArrayBuffer>} */ (
    encode({ width, height, data: pixels.data })
  );
  return new Blob([file], { type: 'image/png' });
}
