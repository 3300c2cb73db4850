// The axis gizmo: shows how the file's axes lie, and turns the camera to the six sides.
/* global GIZMO_STYLE */
import { SIDES } from './moves.js';

/** @import { Moves, Side } from './moves.js' */
/** @import { Workshop } from './types.js' */

const LETTERS = ['X', 'Y', 'Z'];
const COLORS = ['#d13438', '#1f8442', '#2f6be0'];
/** The cosine above which the camera counts as being on an axis. */
const ALIGNED = 0.99999;

export class Gizmo {
  #workshop;
  #moves;
  #root = Object.assign(document.createElement('div'), {
    part: 'gizmo',
    role: 'group',
    ariaLabel: 'Axes',
  });
  /** In the order of SIDES: +X, −X, +Y and so on. */
  #buttons = Array.from({ length: 6 }, () => document.createElement('button'));
  #spokes = LETTERS.map(() => document.createElement('span'));

  /** @param {Workshop} workshop @param {Moves} moves */
  constructor(workshop, moves) {
    this.#workshop = workshop;
    this.#moves = moves;
    this.#buttons.forEach((button, end) => {
      if (end % 2 === 0) button.textContent = LETTERS[end / 2];
      button.addEventListener('click', (event) => this.#press(end, event));
    });
    this.#root.append(...this.#spokes, ...this.#buttons);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(GIZMO_STYLE);
    workshop.host.shadowRoot?.adoptedStyleSheets.push(sheet);
  }

  onOptions() {
    const { host, shadow } = this.#workshop;
    const { gizmo, controls } = host.options;
    this.#root.inert = controls === 'none';
    if (!gizmo) this.#root.remove();
    else if (!this.#root.parentNode) shadow.hotspots.after(this.#root);
    this.onPicture();
  }

  onPicture() {
    if (!this.#root.parentNode) return;
    const sides = this.#sides;
    this.#directions.forEach(([right, up, back], end) => {
      const axis = Math.floor(end / 2);
      const button = this.#buttons[end];
      const label = `View from the ${sides[end]} (${end % 2 ? '−' : '+'}${LETTERS[axis]})`;
      if (button.title !== label) button.title = button.ariaLabel = label;
      for (const { style } of end % 2 ? [button] : [button, this.#spokes[axis]])
        for (const [name, value] of Object.entries({ right, up, back, color: COLORS[axis] }))
          style.setProperty(`--${name}`, `${value}`);
    });
  }

  get #sides() {
    return /** @type {Side[]} */ (Object.keys(SIDES[this.#workshop.viewport.upAxis]));
  }

  /** Of each end, in the view. */
  get #directions() {
    const axes = new Float64Array(this.#workshop.gpu.call('get_view_axes').axes);
    return LETTERS.flatMap((_, axis) =>
      [1, -1].map((sign) => [0, 3, 6].map((row) => sign * axes[row + axis])),
    );
  }

  /** @param {number} end @param {MouseEvent} event */
  #press(end, { detail: clicks }) {
    // The end that faces the camera hides its opposite, so a pointer gets there through it.
    const flips = clicks > 0 && this.#directions[end][2] > ALIGNED;
    this.#moves.viewFrom(this.#sides[flips ? end ^ 1 : end], true);
    if (clicks > 0) this.#workshop.host.focus({ preventScroll: true });
  }
}
