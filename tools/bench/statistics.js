/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
export function geometricMean(values) {
  return values.reduce((product, value) => product * value, 1) ** (1 / values.length);
}
