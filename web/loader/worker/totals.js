// The counts and bounds that chunks, summaries and reports add up.

/** @import { Vector } from '../types.js' */

/** @param {[Vector, Vector]} bounds Is changed. @param {ArrayLike<number>} other Six numbers. */
export function joinBounds([low, high], other) {
  for (let axis = 0; axis < 3; axis++) {
    low[axis] = Math.min(low[axis], other[axis]);
    high[axis] = Math.max(high[axis], other[axis + 3]);
  }
}

export const emptyTotals = () => ({
  triangles: 0,
  lines: 0,
  points: 0,
  vertices: 0,
  /** @type {[Vector, Vector]} */
  bounds: [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ],
});

export const COUNTED = /** @type {const} */ (['triangles', 'lines', 'points', 'vertices']);
