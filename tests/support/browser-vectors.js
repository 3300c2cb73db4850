import assert from 'node:assert/strict';

export const scale = (a, factor) => a.map((value) => value * factor);
export const add = (a, b) => a.map((value, i) => value + b[i]);
export const subtract = (a, b) => add(a, scale(b, -1));
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const length = (a) => Math.hypot(...a);
export const unit = (a) => scale(a, 1 / length(a));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** For numbers, and arrays of them. */
export function assertClose(got, wanted, tolerance = 1e-6) {
  const apart = length(subtract([got].flat(2), [wanted].flat(2)));
  assert.ok(apart <= tolerance, `${got} is not within ${tolerance} of ${wanted}`);
}
