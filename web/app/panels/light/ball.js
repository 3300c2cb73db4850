// A ball on which the key light is dragged, as seen from the camera. Its rim is straight behind.
import { html } from 'lit';

/** @import { Binding } from '../../types.js' */

const DEGREE = Math.PI / 180;
const KEY_STEP = 10;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Degrees right of the camera and above it. @param {number[]} toLight In the camera's axes. */
export const anglesOf = ([x, y, z]) =>
  [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))].map((angle) => Math.round(angle / DEGREE));

/** From -1 to 1, by its angle from the line of sight. @param {number[]} angles */
function placeOf(angles) {
  const [right, up] = angles.map((degrees) => degrees * DEGREE);
  const [x, y] = [Math.sin(right) * Math.cos(up), Math.sin(up)];
  const scale = Math.acos(Math.cos(right) * Math.cos(up)) / Math.PI / (Math.hypot(x, y) || 1);
  return [x * scale, y * scale];
}

/** @param {PointerEvent} event */
function anglesAt({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (
    currentTarget
  ).getBoundingClientRect();
  const [x, y] = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
  const radius = Math.hypot(x, y);
  const angle = Math.min(radius, 0.95) * Math.PI;
  const scale = Math.sin(angle) / (radius || 1);
  return anglesOf([x * scale, y * scale, Math.cos(angle)]);
}

/** @param {Binding<number[] | null>} binding Its angles, or null while it is fixed to the scene. */
export function lightBall({ value, onChange }) {
  const [right, up] = value ?? [0, 0];
  const [x, y] = placeOf([right, up]);
  const words = value
    ? `${Math.abs(right)}° ${right < 0 ? 'left' : 'right'}, ${Math.abs(up)}° ${up < 0 ? 'below' : 'above'}`
    : 'Fixed to the scene';
  /** @param {PointerEvent} event */
  function drag(event) {
    const ball = /** @type {Element} */ (event.currentTarget);
    if (event.type === 'pointerdown') ball.setPointerCapture(event.pointerId);
    if (ball.hasPointerCapture(event.pointerId)) onChange(anglesAt(event));
  }
  /** @param {KeyboardEvent} event */
  function nudge(event) {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [across, rise] = ARROWS[event.key].map((sign) => sign * KEY_STEP);
    onChange([((right + across + 540) % 360) - 180, Math.min(Math.max(up + rise, -90), 90)]);
  }
  return html`<div class="aim">
    <div
      class="ball"
      role="slider"
      tabindex="0"
      aria-label="Key light"
      aria-valuemin="-180"
      aria-valuemax="180"
      aria-valuenow=${right}
      aria-valuetext=${words}
      .style=${value ? `--x: ${50 + 50 * x}%; --y: ${50 - 50 * y}%` : ''}
      @pointerdown=${drag}
      @pointermove=${drag}
      @keydown=${nudge}
    ></div>
    <p>${words}<span class="hint">Drag the light. Beyond the ring it shines from behind.</span></p>
  </div>`;
}
