// Fits the images in use to the GPU and the texture budget, and sends each to the page once.
import { isPlaceholder, readWhole, refuseKind } from './content.js';
import { LIMITS, MIB, sizeText } from './limits.js';
import { explain, refusal, warning } from './problems.js';

/** @import { Entry } from './file-set.js' */
/** @import { ImageInfo } from '../types.js' */
/** @import { ImageUse } from './materials.js' */
/** @import { Opening } from './open.js' */
/** @import { Problems } from './problems.js' */
/** @typedef {{ entry: Entry, srgb: boolean, blob: Blob, info: ImageInfo }} Image */

/** The maps before PL_MAP_SHININESS in src/core/material.h hold colours; the rest hold numbers. */
const COLOR_ROLES = 4;
export const MAP_COUNT = 11;

/** RGBA, and a third more for mipmaps. */
const BYTES_PER_TEXEL = 16 / 3;
/** Decoding holds an image at full size, so only so many pixels are in hand at a time. */
const MOST_PIXELS_DECODING = 4 * 8192 * 8192;

/** @param {ImageUse} use */
export const useKey = ({ entry, role }) => `${role < COLOR_ROLES ? 'color' : 'data'} ${entry.id}`;

/**
 * The most texels that one image may keep: small images stay whole, and the rest share alike.
 * @param {number[]} sizes In texels.
 */
export function texelCap(sizes) {
  let left = LIMITS.textureBytes / BYTES_PER_TEXEL;
  const rising = [...sizes].sort((a, b) => a - b);
  for (const [i, size] of rising.entries()) {
    if (size * (rising.length - i) > left) return left / (rising.length - i);
    left -= size;
  }
  return Infinity;
}

export class Textures {
  #opening;
  /** @type {Map<string, Promise<{ blob: Blob, info: ImageInfo }>>} By file. */
  #probed = new Map();
  /** @type {Map<string, Promise<number>>} Their traits, by key. */
  #sent = new Map();

  /** @param {Opening} opening */
  constructor(opening) {
    this.#opening = opening;
    for (const [key, traits] of opening.known.textures)
      this.#sent.set(key, Promise.resolve(traits));
  }

  /** @param {Entry} entry */
  async #probe(entry) {
    const blob = await readWhole(this.#opening, entry, LIMITS.imageBytes);
    /** @type {ImageInfo} */
    const info = await this.#opening.tools.importer.call('probe_image', {}, blob);
    const file = entry.path;
    if (info.tooLarge) throw refusal('image-too-large', { file });
    if (isPlaceholder(info.format)) throw refuseKind(info.format, file);
    if (!info.width && /^(PNG|JPEG|BMP|GIF|WebP|AVIF)$/.test(info.format))
      throw refusal('image-damaged', { file });
    if (!info.width)
      throw refusal('image-format', {
        file,
        detail: /^[A-Z]/.test(info.format) ? info.format : 'unknown',
      });
    if (!entry.zipped && !entry.url) this.#opening.meter.expect(entry.id, blob.size);
    return { blob, info };
  }

  /**
   * @param {string} key
   * @param {Image} image
   * @param {{ width: number, height: number }} size
   * @param {number} helpers
   */
  async #send(key, { entry, srgb, blob, info }, size, helpers) {
    const { tools, signal, emit, meter } = this.#opening;
    const decoded = await tools.pool.run(
      'decodeImage',
      { blob, info, srgb, ...size },
      { helpers, signal },
    );
    meter.finish(entry.id);
    if (decoded.problem) throw refusal(decoded.problem, { file: entry.path });
    const file = { id: entry.id, blob, info };
    emit({ type: 'texture', texture: { key, srgb, path: entry.path, file, ...size, ...decoded } });
    return decoded.traits;
  }

  /**
   * @param {ImageUse[]} uses All that share the budget.
   * @param {Problems} problems
   * @returns {Promise<Map<string, { key: string, traits: number }>>} The usable ones, by `useKey`.
   */
  async provide(uses, problems) {
    const { maxTextureSize, signal, tools } = this.#opening;
    /** @type {(entry: Entry) => (error: unknown) => []} */
    const skip = (entry) => (error) => {
      signal.throwIfAborted();
      problems.add(explain(error, entry.path));
      return [];
    };
    const distinct = new Map(uses.map((use) => [useKey(use), use]));
    const probing = [...distinct].map(([id, { entry, role }]) => {
      const probed = this.#probed.get(entry.id) ?? this.#probe(entry);
      this.#probed.set(entry.id, probed);
      return probed.then(
        (found) => ({ id, entry, srgb: role < COLOR_ROLES, ...found }),
        skip(entry),
      );
    });
    const images = (await Promise.all(probing)).flat();

    const sizes = images.map(({ info }) => info.width * info.height);
    const [cap, largest] = [texelCap(sizes), sizes.reduce((a, b) => Math.max(a, b), 0)];
    const helpers =
      largest <= MIB
        ? 0
        : Math.min(Math.ceil(MOST_PIXELS_DECODING / largest), images.length, tools.pool.size);
    const sending = images.map((image) => {
      const { id, entry, info } = image;
      const scale = Math.min(Math.sqrt(cap / (info.width * info.height)), 1);
      const [width, height] = [info.width, info.height].map((side) =>
        Math.max(Math.min(Math.floor(side * scale), maxTextureSize), 1),
      );
      if (width < info.width || height < info.height) {
        const other =
          scale < 1 ? `the texture budget of ${sizeText(LIMITS.textureBytes)}` : "the GPU's limit";
        problems.add(
          warning('image-scaled', { file: entry.path, detail: `${width} × ${height}`, other }),
        );
      }
      const key = `${width}x${height} ${id}`;
      const sent = this.#sent.get(key) ?? this.#send(key, image, { width, height }, helpers);
      this.#sent.set(key, sent);
      return sent.then((traits) => [/** @type {const} */ ([id, { key, traits }])], skip(entry));
    });
    return new Map((await Promise.all(sending)).flat());
  }
}
