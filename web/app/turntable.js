import { onDetail } from '../page/dom.js';

/** @import { Viewer } from './types.js' */

/** Turns the demo until the user takes over, and leaves alone a rotation that they asked for. */
export class Turntable {
  #viewer;
  #isTurning = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    onDetail(viewer, 'camera-change', (/** @type {{ byUser: boolean }} */ { byUser }) => {
      if (byUser) this.stop();
    });
  }

  start() {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    this.#isTurning = true;
    this.#viewer.set({ autoRotate: true });
  }

  stop() {
    if (!this.#isTurning) return;
    this.#isTurning = false;
    this.#viewer.set({ autoRotate: false });
  }
}
