// Decodes one image: BMP and TGA in C, the rest by the browser.

/** @import { Importer } from './importer.js' */
/** @import { ImageInfo } from '../types.js' */

/** The bytes in the file are the texels: no colour profile, and no loss under clear pixels. */
const AS_STORED = /** @type {const} */ ({ colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
const SURVEY_SIZE = 512;

/** Cuts out the EXIF data, which a browser would turn the image by. @param {Blob} blob @param {ImageInfo} info */
export const withoutRotation = (blob, { exifStart, exifEnd }) =>
  exifEnd ? new Blob([blob.slice(0, exifStart), blob.slice(exifEnd)]) : blob;

/** @param {Importer} importer @param {ImageBitmap} bitmap @returns {Promise<number>} Its traits. */
async function survey(importer, bitmap) {
  const [width, height] = [bitmap.width, bitmap.height].map((size) => Math.min(size, SURVEY_SIZE));
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new RangeError('Out of memory');
  context.imageSmoothingEnabled = false; // Averaging would blur a cut-out's edges.
  context.drawImage(bitmap, 0, 0, width, height);
  return (
    await importer.call('survey_image', { pixels: context.getImageData(0, 0, width, height).data })
  ).traits;
}

/**
 * @param {Importer} importer
 * @param {Importer} toolkit
 * @param {{ blob: Blob, info: ImageInfo, width: number, height: number, srgb: boolean }} request
 * @returns {Promise<{ bitmap: ImageBitmap, traits: number } | { problem: string }>}
 */
export async function decodeImage(importer, toolkit, { blob, info, width, height, srgb }) {
  /** @type {ImageBitmapOptions} */
  const options = { ...AS_STORED };
  if (width !== info.width || height !== info.height)
    Object.assign(options, { resizeWidth: width, resizeHeight: height, resizeQuality: 'medium' });

  if (info.format === 'BMP' || info.format === 'TGA') {
    const { problem, pixels, traits } = await (info.format === 'BMP'
      ? importer.call('decode_bmp', {}, blob)
      : toolkit.call('decode_tga', { file: await blob.arrayBuffer() }));
    if (problem) return { problem };
    const image = new ImageData(new Uint8ClampedArray(pixels), info.width);
    return { bitmap: await createImageBitmap(image, options), traits };
  }

  const bitmap = await createImageBitmap(withoutRotation(blob, info), options).catch(() => null);
  if (!bitmap) return { problem: 'image-damaged' };
  // Of a colour map only the alpha matters.
  return { bitmap, traits: srgb && info.opaque ? 0 : await survey(importer, bitmap) };
}
