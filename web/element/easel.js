// Uploads and draws in slices that leave the page responsive. It lasts as long as one context:
// work that is under way when that goes ends with an error.
import { Mirror } from './mirror.js';
import { nextTask } from './waiting.js';

/** @import { Gpu } from './gpu.js' */
/** @import { Scene } from './scene.js' */
/**
 * A request for pl_begin_picture, which also has the options.
 * @typedef {object} View
 * @property {Float64Array} camera
 * @property {number} width
 * @property {number} height
 * @property {number} pixelRatio
 * @property {Float32Array} background
 * @property {boolean} unlit
 */

/** pl_quality of src/render/renderer.h. */
export const HURRIED = 0;
export const FULL = 1;
export const BEST = 2;

const UPLOAD_SLICE_MS = 8;

export class Easel {
  #gpu;
  #isClosed = false;

  /** @param {Gpu} gpu @param {Scene} scene */
  constructor(gpu, scene) {
    this.#gpu = gpu;
    this.mirror = new Mirror(gpu, scene);
  }

  close() {
    this.#isClosed = true;
    this.#gpu.call('close_context');
  }

  get isLost() {
    return this.#isClosed || this.#gpu.isLost;
  }

  /** Throws if the context has gone by then. @template T @param {Promise<T>} promise */
  async wait(promise) {
    const result = await promise;
    if (this.isLost) throw new Error('The context was lost');
    return result;
  }

  /** Brings the engine's scene up to date. */
  async upload() {
    let since = performance.now();
    for (const isHeavy of this.mirror.update()) {
      if (!isHeavy && performance.now() - since < UPLOAD_SLICE_MS) continue;
      await this.wait(isHeavy ? this.#gpu.catchUp() : nextTask());
      since = performance.now();
    }
  }

  /** @param {View} view @param {object} more */
  begin(view, more) {
    const tile = Int32Array.of(0, 0, view.width, view.height);
    return this.#gpu.call('begin_picture', { ...view, tile, pageIn: this.mirror.pageIn, ...more });
  }

  /**
   * Draws the picture that was begun.
   * @param {boolean} wait For the GPU, also after the last slice.
   * @param {() => unknown} [givesWay] Asked between slices; if so, it stops and gives false.
   */
  async finish(wait, givesWay) {
    for (;;) {
      const { done } = this.#gpu.call('continue_picture', this.mirror);
      const caughtUp = this.#gpu.catchUp();
      if (done && !wait) return true;
      await this.wait(caughtUp);
      if (done) return true;
      if (givesWay?.()) return false;
    }
  }

  /** The RGBA of the picture that was drawn off screen. */
  readPixels() {
    return new Uint8ClampedArray(
      /** @type {ArrayBuffer} */ (this.#gpu.call('read_picture').pixels),
    );
  }
}
