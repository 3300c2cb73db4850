// Brings the engine's scene in line with the page's, in steps short enough for the main thread.
// After a lost context it simply starts again from nothing.
import { release } from '../loader/channel.js';

/** @import { Materials } from '../loader/types.js' */
/** @import { WasmModule } from '../wasm/module.js' */
/** @import { Gpu } from './gpu.js' */
/** @import { Model, Piece, Scene, SceneTexture } from './scene.js' */
/**
 * What the engine has of a model.
 * @typedef {object} Copy
 * @property {number} object Its slot.
 * @property {Piece[]} source The model's list of pieces, which grows or else is replaced.
 * @property {Piece[]} pieces
 * @property {number} levels
 * @property {number} burstLeft Bytes until the GPU must catch up, while the model loads.
 * @property {Materials | null} materials
 * @property {Float64Array | null} transform
 */

const NONE = 0xffffffff;
const TEXELS_PER_STEP = 1 << 20;
/** Uploads that follow one another without a break keep the page's timers waiting. */
const BURST_BYTES = 1 << 24;

/** Hands out small numbers, and takes them back. */
class Slots {
  /** @type {number[]} */
  free = [];
  #count = 0;

  take() {
    return this.free.pop() ?? this.#count++;
  }
}

export class Mirror {
  #gpu;
  #scene;
  /** @type {Map<Model, Copy>} */
  #copies = new Map();
  /** @type {Map<SceneTexture, number>} */
  #textures = new Map();
  #objectSlots = new Slots();
  #textureSlots = new Slots();

  /** @param {Gpu} gpu @param {Scene} scene */
  constructor(gpu, scene) {
    this.#gpu = gpu;
    this.#scene = scene;
  }

  /** Answers the engine's call for a chunk. */
  pageIn = (/** @type {{ object: number, piece: number }} */ { object, piece }) => ({
    chunk: [...this.#copies.values()].find((copy) => copy.object === object)?.pieces[piece].bytes,
  });

  /** The engine's number for a model that it has. @param {Model} model */
  slotOf(model) {
    return this.#copies.get(model)?.object;
  }

  /** Yields after each step: true if the GPU should catch up before the next. */
  *update() {
    // Materials that arrive while this pass is paused may name textures that it has not seen.
    const materials = new Map([...this.#scene.models].map((model) => [model, model.materials]));
    for (const texture of [...this.#scene.textures.values()])
      if (!this.#textures.has(texture)) yield* this.#upload(texture);
    for (const model of materials.keys()) yield* this.#updatePieces(model);

    // From here on without a pause, so that no picture shows half a change.
    const slots = new Map([...this.#textures].map(([{ key }, slot]) => [key, slot]));
    for (const [model, wanted] of materials) this.#updateState(model, wanted, slots);
    for (const model of this.#copies.keys()) if (!materials.has(model)) this.#remove(model);
    const inUse = new Set([...materials.values()].flatMap((each) => each?.textures ?? []));
    for (const [texture, slot] of this.#textures) {
      if (inUse.has(texture.key) || this.#scene.textures.get(texture.key) === texture) continue;
      this.#gpu.call('remove_texture', { texture: slot });
      this.#textures.delete(texture);
      this.#textureSlots.free.push(slot);
    }
    yield* this.#scene.features?.update(this) ?? [];
  }

  /**
   * Moves to another engine in the same context. The next update uploads the models again; the
   * textures, which only the GPU has, are handed over.
   * @param {WasmModule} wasm
   */
  changeEngine(wasm) {
    const { gl } = this.#gpu;
    for (const { object } of this.#copies.values()) this.#gpu.call('remove_object', { object });
    this.#copies.clear();
    this.#objectSlots = new Slots();
    this.#gpu.changeEngine(wasm);
    for (const [{ handle = null, traits }, texture] of this.#textures) {
      gl?.bindTexture(gl.TEXTURE_2D, handle);
      this.#gpu.call('adopt_texture', { texture, traits });
    }
  }

  /** @param {SceneTexture} record */
  *#upload(record) {
    const { bitmap, srgb, traits } = record;
    if (!bitmap) return;
    const gl = /** @type {WebGL2RenderingContext} */ (this.#gpu.gl);
    const { width, height } = bitmap;
    const texture = this.#textureSlots.take();
    this.#textures.set(record, texture);
    this.#gpu.call('add_texture', { texture, width, height, srgb, traits });
    record.handle = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const rowsPerStep = Math.ceil(TEXELS_PER_STEP / width);
    for (let top = 0; top < height && record.bitmap; top += rowsPerStep) {
      const rows = Math.min(rowsPerStep, height - top);
      const upload = () => {
        gl.pixelStorei(gl.UNPACK_SKIP_ROWS, top);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
        gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
      };
      this.#gpu.call('fill_texture', { texture, upload, last: top + rows === height });
      yield height > rowsPerStep;
    }
    bitmap.close();
    record.bitmap = null;
  }

  /** @param {Model} model */
  #copyOf(model) {
    const copy = this.#copies.get(model) ?? {
      object: this.#objectSlots.take(),
      source: model.pieces,
      pieces: [],
      levels: 0,
      burstLeft: BURST_BYTES,
      materials: null,
      transform: null,
    };
    this.#copies.set(model, copy);
    return copy;
  }

  /** @param {Model} model */
  #remove(model) {
    const { object } = this.#copyOf(model);
    this.#gpu.call('remove_object', { object });
    this.#copies.delete(model);
    this.#objectSlots.free.push(object);
  }

  /** @param {Model} model */
  *#updatePieces(model) {
    const { source } = this.#copyOf(model);
    if (source !== model.pieces) {
      this.#remove(model);
      // The next pieces then get this memory, which is much quicker to fill than fresh pages.
      release(source.filter((piece) => piece.isDisposable));
    }
    const copy = this.#copyOf(model);
    const { object, pieces } = copy;
    /** Gives whether it ended a burst. */
    const add = (/** @type {Piece} */ piece, level = 0) => {
      const { bytes: chunk, preview } = piece;
      const last = model.loading && (copy.burstLeft -= chunk.byteLength) < 0;
      if (last) copy.burstLeft = BURST_BYTES;
      this.#gpu.call('add_piece', { object, chunk, preview, level, last });
      pieces.push(piece);
      return last;
    };
    const arrived = model.pieces.length;
    for (const [number, piece] of model.pieces.entries()) {
      // Were it to keep up with a fast reader, no early picture would get its turn.
      if (number >= arrived && model.loading) return;
      const [isNew, { mends }] = [number === pieces.length, piece];
      const endsBurst = isNew && add(piece);
      if (mends) this.#gpu.call('mend_piece', { object, piece: number, chunk: piece.bytes, mends });
      piece.mends = undefined;
      if (isNew || mends) yield endsBurst;
    }
    while (copy.source === model.pieces && copy.levels < model.levels.length) {
      const level = model.levels[copy.levels++];
      this.#gpu.call('add_level', {
        object,
        finer: Uint32Array.from(level.finer),
        error: level.error,
      });
      for (const piece of level.pieces) add(piece, copy.levels);
      yield false;
    }
  }

  /** @param {Model} model @param {Materials | null} materials @param {Map<string, number>} slots Of the textures. */
  #updateState(model, materials, slots) {
    const copy = this.#copyOf(model);
    const { object } = copy;
    const { visible, loading, transform } = model;
    if (materials && materials !== copy.materials) {
      const textures = Uint32Array.from(materials.textures, (key) => slots.get(key ?? '') ?? NONE);
      this.#gpu.call('set_materials', { object, materials: materials.values, textures });
    }
    if (transform && transform !== copy.transform)
      this.#gpu.call('place_object', { object, transform });
    this.#gpu.call('show_object', { object, visible, loading });
    Object.assign(copy, { materials, transform });
  }
}
