// The options `display` and `defaultColor`.
import { resolveBackground } from '../background.js';
import { OPTIONS } from '../options.js';
import { inSteps } from './slices.js';

/** @import { Mirror } from '../mirror.js' */
/** @import { Workshop } from './types.js' */

const WITH_WIRES = ['wireframe', 'edges'];
const WITH_LIGHTS = ['shaded', 'edges'];

export class Display {
  #workshop;
  /** Set until the next update, for a screenshot that was asked for before the option changed again. */
  #wantedWires = false;
  #colorName = 'auto';
  /** @type {Float32Array | undefined} */
  #color;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  get #hasWires() {
    return WITH_WIRES.includes(this.#workshop.host.options.display);
  }

  /** @param {boolean} isScreenshot */
  view(isScreenshot) {
    const { display } = this.#workshop.host.options;
    return {
      display: OPTIONS.display.values?.indexOf(display),
      unlit: !WITH_LIGHTS.includes(display),
      tintsSelection: !isScreenshot,
      ...(display === 'facing' && { cullBackFaces: false }),
    };
  }

  onOptions() {
    const { host, shadow, viewport } = this.#workshop;
    const { defaultColor } = host.options;
    if (this.#hasWires || defaultColor !== this.#colorName) viewport.painter.touch();
    this.#wantedWires ||= this.#hasWires;
    this.#colorName = defaultColor;
    this.#color =
      defaultColor === 'auto' ? undefined : resolveBackground(shadow.swatch, defaultColor);
  }

  /** @param {Mirror} mirror */
  *prepare(mirror) {
    const { gpu, scene } = this.#workshop;
    const needsWires = this.#wantedWires || this.#hasWires;
    this.#wantedWires = false;
    for (const model of [...scene.models]) {
      const object = mirror.slotOf(model);
      if (object === undefined) continue;
      gpu.call('set_default_color', { object, color: this.#color });
      if (needsWires) yield* inSteps(gpu, 'update_wires', { object, pageIn: mirror.pageIn });
    }
  }
}
