// Keeps labels off one another.

/** @import { Place } from './overlay.js' */
/** @typedef {{ width: number, height: number }} Size */

const GAP = 3;
/** In rows above its usual place. The row below that would cover the point itself. */
const ROWS = [0, -2, 1, -3, 2];

/**
 * Moves each label that would cover a later one to a free row nearby, or leaves it out.
 * @param {(Place | undefined)[]} places
 * @param {Size[]} sizes
 */
export function spreadLabels(places, sizes) {
  /** @type {{ x: number, y: number, width: number }[]} */
  const taken = [];
  const spread = [...places];
  for (let i = places.length; i--;) {
    const [place, { width, height }] = [places[i], sizes[i]];
    if (!place) continue;
    const [x, step] = [place[0], height + GAP];
    const isFree = (/** @type {number} */ y) =>
      taken.every(
        (other) =>
          Math.abs(other.y - y) > height || Math.abs(other.x - x) > (other.width + width) / 2 + GAP,
      );
    const y = ROWS.map((row) => place[1] - row * step).find(isFree);
    if (y !== undefined) taken.push({ x, y, width });
    spread[i] = y === undefined ? undefined : [x, y];
  }
  return spread;
}
