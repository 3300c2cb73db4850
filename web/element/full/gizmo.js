// The axis gizmo: shows how the file's axes lie, and turns the camera to the six sides.
import { SIDES } from './moves.js';

/** @import { Moves, Side } from './moves.js' */
/** @import { Workshop } from './types.js' */

/** Each end has its direction in the view as --right, --up and --back. */
const STYLE = `
[part='gizmo'] {
  position: absolute;
  top: 8px;
  right: 8px;
  width: 92px;
  height: 92px;
  border-radius: 50%;
  isolation: isolate;
  pointer-events: none;
  user-select: none;
  --reach: 33px;
}
[part='gizmo']:is(:hover, :focus-within) { background: #8883; }
[part='gizmo'] * { position: absolute; top: 50%; left: 50%; }
[part='gizmo'] span {
  width: calc(var(--reach) * hypot(var(--right), var(--up)));
  height: 2px;
  margin-top: -1px;
  background: var(--color);
  transform-origin: left;
  rotate: atan2(-1 * var(--up), var(--right));
}
[part='gizmo'] button {
  z-index: calc(100 + 99 * var(--back));
  width: 24px;
  height: 24px;
  margin: -12px;
  padding: 0;
  border: 2px solid transparent;
  border-radius: 50%;
  color: #fff;
  background: var(--color) padding-box;
  font: 600 11px/1 system-ui, sans-serif;
  pointer-events: auto;
  translate: calc(var(--reach) * var(--right)) calc(var(--reach) * var(--up) * -1);
}
[part='gizmo'] button:empty {
  border-width: 5px;
  background-color: color-mix(in srgb, var(--color) 30%, transparent);
  box-shadow: inset 0 0 0 1.5px var(--color);
}
[part='gizmo'] button:hover { border-width: 0; background-color: var(--color); }
[part='gizmo'] button:focus-visible { z-index: 200; outline: 2px solid Highlight; outline-offset: 0; }
`;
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
    sheet.replaceSync(STYLE);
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
