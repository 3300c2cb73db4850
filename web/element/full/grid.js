// The ground grid, and word of its scale.

/** @import { Workshop } from './types.js' */

export class Grid {
  /** @type {number | null} Between its finest lines in the last picture. */
  step = null;

  #workshop;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  /** @param {boolean} isScreenshot */
  view(isScreenshot) {
    const { host, viewport } = this.#workshop;
    return { grid: host.options.grid && !isScreenshot, zUp: viewport.upAxis === 'z' };
  }

  onPicture() {
    const { gpu, emit } = this.#workshop;
    const request = this.view(false);
    const { power } = request.grid ? gpu.call('measure_grid', request) : { power: undefined };
    // Parsed, since 10 ** -5 is not quite 0.00001.
    const step = Number.isFinite(power) ? Number(`1e${power}`) : null;
    if (step === this.step) return;
    this.step = step;
    emit('grid-change', { step });
  }
}
