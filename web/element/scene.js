// The page's record of what is open. It outlives workers and WebGL contexts; mirror.js keeps the
// engine's scene the same as it.

/** @import { Materials, Texture } from '../loader/types.js' */
/**
 * @typedef {object} Piece
 * @property {ArrayBuffer} bytes A chunk.
 * @property {number} primitives
 * @property {boolean} [preview]
 * @property {boolean} [isDisposable] Nothing will read it once its model has other pieces.
 * @property {Uint8Array} [mends] Not yet written into `bytes`.
 */
/** @typedef {{ finer: number[], error: number, pieces: Piece[] }} Level `finer` are piece numbers. */
/** @typedef {Omit<Texture, 'bitmap'> & { bitmap: ImageBitmap | null, handle?: WebGLTexture }} SceneTexture The bitmap is let go once on the GPU. */

export class Model {
  /** @type {Piece[]} As the importer sent them. The engine numbers the levels' pieces after them. */
  pieces = [];
  /** @type {Level[]} */
  levels = [];
  /** @type {Materials | null} */
  materials = null;
  /** @type {Float64Array | null} Position, rotation and scale within `parent`: a pl_placement. */
  placement = null;
  /** @type {Model | null} */
  parent = null;
  /** @type {Float64Array | null} From the file to the world: a pl_affine. Replaced, never changed. */
  transform = null;
  /** @type {'y' | 'z'} By its format's convention. */
  up = 'y';
  /** @type {import('../loader/types.js').Light[] | undefined} */
  lights;
  visible = false;
  loading = true;

  /** The pieces of the model at full detail. */
  get chunks() {
    return this.pieces.filter((piece) => !piece.preview);
  }
}

export class Scene {
  /** @type {Set<Model>} */
  models = new Set();
  /** @type {Map<string, SceneTexture>} */
  textures = new Map();
  /** @type {'y' | 'z' | undefined} That of the first model on show. */
  up;
  /** @type {import('./full/features.js').Features | undefined} Once they have been fetched. */
  features;

  /** Drops the textures that are not in `keys`. @param {{ has(key: string): boolean }} keys */
  keepTextures(keys) {
    for (const [key, texture] of this.textures) {
      if (keys.has(key)) continue;
      texture.bitmap?.close();
      texture.bitmap = null;
      this.textures.delete(key);
    }
  }
}

/** @param {{ primitives: number }[]} items */
export const countPrimitives = (items) =>
  items.reduce((sum, { primitives }) => sum + primitives, 0);
