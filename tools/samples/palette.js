// Repeatable variety for the samples.

/** From 0 to 1, and always the same for the same whole numbers. @param {number[]} keys */
export function scatter(...keys) {
  let hash = 0x2545f491;
  for (const key of keys) {
    hash = Math.imul(hash ^ key, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** Round the hues once from 0 to 1. @param {number} turn @param {number} floor The least level. */
export const rainbow = (turn, floor) =>
  [0, 1, 2].map((i) => floor + (1 - floor) * (0.5 + 0.5 * Math.cos(2 * Math.PI * (turn - i / 3))));
