// A frame round each section plane, with buttons that slide and tilt it by drags and by keys.
import { create, createDrawing, fillOf, moveTo } from './overlay.js';

/** @import { Overlay } from './overlay.js' */
/**
 * @typedef {object} Owner
 * @property {(index: number, move: { handle: number, x?: number, y?: number, steps?: number }) => void} move
 * @property {(index: number) => void} flip
 */
/** @typedef {{ color?: string, corners?: ArrayBuffer, handles?: ArrayBuffer }} Frame Empty for none. */

const SLIDE_ICON = 'M12 4v16M8 8l4-4 4 4M8 16l4 4 4-4';
const TILT_ICON = 'M5 14a7.5 7.5 0 0 1 14-2m0-5v5h-5';

/** In the order of pl_handle in src/scene/handles.h. */
const HANDLES = [
  { kind: 'slide', icon: SLIDE_ICON, name: (/** @type {number} */ n) => `Slide section ${n}` },
  { kind: 'tilt', icon: TILT_ICON, name: (/** @type {number} */ n) => `Tilt section ${n}` },
  { kind: 'tilt', icon: TILT_ICON, name: (/** @type {number} */ n) => `Turn section ${n}` },
];

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
};
/** With Shift. */
const FINE = 0.1;
/** Handles that would cover one another are set this far apart, in pixels. */
const CLEARANCE = 34;

export class SectionHandles {
  #overlay;
  #owner;
  /** @type {{ layer: HTMLElement, draw: (...outlines: string[]) => void, buttons: HTMLElement[] }[]} */
  #rigs = [];

  /** @param {Overlay} overlay @param {Owner} owner */
  constructor(overlay, owner) {
    this.#overlay = overlay;
    this.#owner = owner;
  }

  /** @param {Frame[]} frames One for each section. */
  show(frames) {
    for (const { layer } of this.#rigs.splice(frames.length)) layer.remove();
    /** @type {[number, number][]} */
    const taken = [];
    for (const [index, { color = '', corners, handles }] of frames.entries()) {
      const { layer, draw, buttons } = (this.#rigs[index] ??= this.#createRig(index));
      const rim = corners && this.#overlay.project(corners, true);
      const grips = handles && this.#overlay.project(handles);
      layer.hidden = !rim;
      if (!rim || !grips) continue;
      layer.style.setProperty('--ink', color);
      draw(fillOf(rim.places), rim.line);
      for (const [handle, place] of grips.places.entries()) {
        // Close to a large model, the middle of the plane is out of view.
        if (!handle) this.#overlay.keepInView(place, CLEARANCE);
        while (taken.some(([x, y]) => Math.hypot(x - place[0], y - place[1]) < CLEARANCE - 1))
          place[0] += CLEARANCE / 4;
        taken.push(place);
        moveTo(buttons[handle], place);
      }
    }
  }

  /** @param {number} index */
  #createRig(index) {
    const { svg, draw } = createDrawing('pane', 'rim');
    const buttons = HANDLES.map((_, handle) => this.#createButton(index, handle));
    const layer = this.#overlay.addLayer('section');
    layer.append(svg, ...buttons);
    return { layer, draw, buttons };
  }

  /** @param {number} index @param {number} handle */
  #createButton(index, handle) {
    const { kind, icon, name } = HANDLES[handle];
    const ariaLabel = name(index + 1);
    const title = `${ariaLabel}: drag, or press the arrow keys. A double click or Enter flips it.`;
    const button = create('button', `handle ${kind}`, { ariaLabel, title });
    const { svg, draw } = createDrawing('');
    svg.setAttribute('viewBox', '0 0 24 24');
    draw(icon);
    button.append(svg);

    /** @type {PointerEvent | undefined} */
    let last;
    button.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      last = event;
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener('pointermove', (event) => {
      if (last?.pointerId !== event.pointerId) return;
      const gain = event.shiftKey ? FINE : 1;
      const [x, y] = [(event.x - last.x) * gain, (event.y - last.y) * gain];
      last = event;
      if (x || y) this.#owner.move(index, { handle, x, y });
    });
    button.addEventListener('lostpointercapture', () => (last = undefined));
    button.addEventListener('dblclick', () => this.#owner.flip(index));
    // A click without a count comes from a key.
    button.addEventListener('click', ({ detail }) => detail || this.#owner.flip(index));
    button.addEventListener('keydown', (event) => {
      const steps = KEY_STEPS[event.key] * (event.shiftKey ? FINE : 1);
      if (!steps) return;
      event.preventDefault();
      this.#owner.move(index, { handle, steps });
    });
    return button;
  }
}
