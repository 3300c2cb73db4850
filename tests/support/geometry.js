// Arithmetic on decoded triangles, and assertions with a tolerance.
import assert from 'node:assert/strict';

export const subtract = (a, b) => a.map((value, axis) => value - b[axis]);
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const unit = (a) => a.map((value) => value / Math.hypot(...a));

/** One attribute of each corner of an element. */
export const cornerValues = ({ corners }, attribute = 'position') =>
  corners.map((corner) => corner[attribute]);

/** Along the normal of the winding, and as long as the area. */
export function areaVector(triangle) {
  const [apex, second, third] = cornerValues(triangle);
  const [[x, y, z], [u, v, w]] = [subtract(second, apex), subtract(third, apex)];
  return [(y * w - z * v) / 2, (z * u - x * w) / 2, (x * v - y * u) / 2];
}

export const totalArea = (triangles) =>
  triangles.reduce((sum, triangle) => sum + Math.hypot(...areaVector(triangle)), 0);

/** For numbers, or arrays of them to any depth. */
export function assertNear(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [[actual].flat(Infinity), [expected].flat(Infinity)];
  const isNear = (value, i) => value !== null && Math.abs(value - wanted[i]) <= tolerance;
  if (got.length !== wanted.length || !got.every(isNear))
    assert.fail(`[${got}] is not within ${tolerance} of [${wanted}]`);
}
