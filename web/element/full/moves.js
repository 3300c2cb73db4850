// Eased moves of the camera: to a given view, to one of the six sides, and to a new pivot.
import { changeCamera, packCamera } from '../camera.js';
import { badArgument } from '../options.js';
import { REDUCED_MOTION } from '../presence.js';

/** @import { Vector } from '../../loader/types.js' */
/** @import { Camera } from '../camera.js' */
/** @import { Workshop } from './types.js' */
/** @typedef {'right' | 'left' | 'top' | 'bottom' | 'front' | 'back'} Side */
/**
 * @typedef {object} Move
 * @property {Camera} goal
 * @property {number} startTime
 * @property {boolean} byUser
 * @property {string} left Where its last step left the camera.
 * @property {(hasArrived: boolean) => void} end
 */

const DURATION_MS = 350;

/** From the target to the eye, by up axis. @type {Record<'y' | 'z', Record<Side, Vector>>} */
export const SIDES = {
  y: {
    right: [1, 0, 0],
    left: [-1, 0, 0],
    top: [0, 1, 0],
    bottom: [0, -1, 0],
    front: [0, 0, 1],
    back: [0, 0, -1],
  },
  z: {
    right: [1, 0, 0],
    left: [-1, 0, 0],
    back: [0, 1, 0],
    front: [0, -1, 0],
    top: [0, 0, 1],
    bottom: [0, 0, -1],
  },
};

export class Moves {
  #gpu;
  #viewport;
  /** @type {Move | null} */
  #move = null;
  #arrival = Promise.resolve(true);

  /** @param {Workshop} workshop */
  constructor({ gpu, viewport }) {
    this.#gpu = gpu;
    this.#viewport = viewport;
  }

  get isUnderWay() {
    return this.#move !== null;
  }

  get settled() {
    return this.#move ? this.#arrival.then(() => this.#viewport.draw()) : undefined;
  }

  /** @param {Partial<Camera>} changes */
  to(changes) {
    const goal = changeCamera(this.#goal, changes);
    return this.ease(() => (this.#viewport.camera = goal));
  }

  /** @param {Side} name */
  viewFrom(name, byUser = false) {
    const sides = SIDES[this.#viewport.upAxis];
    if (!Object.hasOwn(sides, name))
      throw badArgument(`A side is one of ${Object.keys(sides).join(', ')}, not "${name}".`);
    const [side, up] = [sides[name], sides.top].map((vector) => Float64Array.from(vector));
    return this.ease(() => this.#gpu.call('view_from', { side, up }), byUser);
  }

  /** @param {Vector} point */
  pivotOn(point) {
    return this.ease(() => this.#gpu.call('pivot_on', { pivot: Float64Array.from(point) }), true);
  }

  /**
   * Glides to where `jump` puts the camera. A move under way counts as made.
   * @param {() => unknown} jump
   * @returns {Promise<boolean>} False if something else took the camera first.
   */
  ease(jump, byUser = false) {
    const viewport = this.#viewport;
    const start = viewport.camera;
    viewport.camera = this.#goal;
    this.#move?.end(false);
    jump();
    const goal = viewport.camera;
    this.#gpu.call('begin_glide', { camera: packCamera(start) });
    viewport.camera = start;
    return (this.#arrival = new Promise((resolve) => {
      const end = (/** @type {boolean} */ hasArrived) => {
        this.#move = null;
        resolve(hasArrived);
      };
      const move = { goal, byUser, end, startTime: performance.now(), left: this.#place };
      this.#move = move;
      if (REDUCED_MOTION.matches || !this.#gpu.lease.isOnScreen) return this.#step(move, 1);
      this.#animate(move);
      // A hidden tab has no frames.
      setTimeout(() => this.#step(move, 1), DURATION_MS);
    }));
  }

  get #place() {
    return String(packCamera(this.#viewport.camera));
  }

  get #goal() {
    return this.#move?.left === this.#place ? this.#move.goal : this.#viewport.camera;
  }

  /** @param {Move} move */
  #animate(move) {
    requestAnimationFrame(() => {
      this.#step(move, (performance.now() - move.startTime) / DURATION_MS);
      if (move === this.#move) this.#animate(move);
    });
  }

  /** @param {Move} move @param {number} fraction */
  #step(move, fraction) {
    if (move !== this.#move) return;
    // Input, a script or a load has had the camera since.
    if (move.left !== this.#place) return move.end(false);
    this.#gpu.call('continue_glide', { fraction });
    move.left = this.#place;
    this.#viewport.movedByUser ||= move.byUser;
    this.#viewport.invalidate();
    if (fraction >= 1) move.end(true);
  }
}
