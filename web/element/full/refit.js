// The option `refit`: a view that frames the scene goes on doing so when the element changes shape.

/** @import { Workshop } from './types.js' */

/** Framing twice differs by rounding alone. As a share of the eye's distance. */
const TOLERANCE = 1e-6;

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

export class Refit {
  #workshop;
  #lastAspect;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
    this.#lastAspect = this.#aspect;
  }

  get #aspect() {
    const { width, height } = this.#workshop.viewport.size;
    return width / height;
  }

  /** A change of size comes this way too. */
  onOptions() {
    const { host, viewport } = this.#workshop;
    const old = this.#lastAspect;
    this.#lastAspect = this.#aspect;
    if (host.options.refit && old !== this.#lastAspect && this.#framesAt(old)) viewport.frame();
  }

  /** @param {number} aspect */
  #framesAt(aspect) {
    const { gpu, viewport } = this.#workshop;
    const [{ eye, target }, packed] = [viewport.camera, gpu.call('get_camera')];
    gpu.call('frame_scene', { aspect });
    const framed = viewport.camera;
    gpu.call('set_camera', packed);
    const shift = distance(eye, framed.eye) + distance(target, framed.target);
    return shift <= TOLERANCE * distance(eye, target);
  }
}
