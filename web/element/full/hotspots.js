// Pins slotted elements to points of the model.
import { pause } from '../waiting.js';

/** @import { Workshop } from './types.js' */

/** Looking for what hides a hotspot takes about this much of each frame, and goes on in the next. */
const SLICE_MS = 2;
const GAP_MS = 14;

/** Null unless it is three numbers. @param {HTMLElement} element */
function positionOf({ dataset: { position = '' } }) {
  const numbers = Float64Array.from(position.match(/[^\s,]+/g) ?? [], Number);
  return numbers.length === 3 && numbers.every(Number.isFinite) ? numbers : null;
}

export class Hotspots {
  /** Resolves when every hotspot's state is that of the last picture. */
  settled = Promise.resolve();

  #slot;
  #painter;
  #stage;
  #isPassDue = false;

  /** @param {Workshop} workshop */
  constructor({ host, shadow: { hotspots: slot }, stage, viewport }) {
    this.#slot = slot;
    this.#painter = viewport.painter;
    this.#stage = stage;
    // A picture brings a context back if need be, and then an update.
    const redraw = () => viewport.invalidate();
    slot.addEventListener('slotchange', redraw);
    new MutationObserver(redraw).observe(host, {
      subtree: true,
      attributeFilter: ['data-position', 'data-model'],
    });
  }

  get #elements() {
    return /** @type {HTMLElement[]} */ (this.#slot.assignedElements());
  }

  /** @param {string} name @param {HTMLElement} element @param {object} [more] */
  #ask(name, element, more) {
    const point = positionOf(element);
    const model = [...this.#stage.opened.models.values()][Number(element.dataset.model ?? 0)];
    return point && this.#painter.probe(name, model, { point, ...more });
  }

  /** @param {(index: number) => number} renumber */
  onRenumbered(renumber) {
    for (const { dataset } of this.#elements) {
      const index = Number(dataset.model ?? 0);
      if (index >= 0 && renumber(index) !== index) dataset.model = String(renumber(index));
    }
  }

  onOpened() {
    this.onPicture();
  }

  /** Moves them all at once, to where the last picture has them. Their hiding may follow later. */
  onPicture() {
    for (const element of this.#elements) {
      const place = this.#ask('locate_point', element);
      if (!place?.inView) {
        element.dataset.state = 'outside';
        continue;
      }
      Object.assign(element.style, { left: `${100 * place.x}%`, top: `${100 * place.y}%` });
      // Hidden until it is known to be in the clear.
      if (element.dataset.state !== 'visible') element.dataset.state = 'occluded';
    }
    if (!this.#isPassDue) this.settled = this.settled.then(() => this.#findOccluded());
    this.#isPassDue = true;
    return this.settled;
  }

  async #findOccluded() {
    this.#isPassDue = false;
    let since = performance.now();
    for (const element of this.#elements) {
      for (let from = 0; element.dataset.state !== 'outside';) {
        const sight = this.#ask('trace_sight', element, { from });
        if (sight && !sight.next) element.dataset.state = sight.blocked ? 'occluded' : 'visible';
        if (performance.now() - since > SLICE_MS) {
          await pause(GAP_MS);
          since = performance.now();
        }
        if (!(from = sight?.next)) break;
      }
    }
  }
}
