const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

/** @param {number} value */
const threeDigits = (value) => Number(value.toPrecision(3));

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString('en');

/** @param {number} count @param {string} noun In the singular. */
export const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} bytes */
export function formatBytes(bytes) {
  let value = threeDigits(bytes);
  let unit = 0;
  for (; value >= 1000 && unit < BYTE_UNITS.length - 1; unit++) value /= 1000;
  return `${threeDigits(value)} ${BYTE_UNITS[unit]}`;
}

/** @param {number} milliseconds */
export function formatDuration(milliseconds) {
  const rounded = Math.round(milliseconds);
  return rounded < 1000 ? `${rounded} ms` : `${threeDigits(rounded / 1000)} s`;
}

/** @param {string} path */
export const fileName = (path) => path.split(/[/\\]/).at(-1) || path;

/** The name of the first model, and how many more there are. @param {string[]} paths */
export function modelTitle([first = '', ...others]) {
  return fileName(first) + (others.length ? ` and ${formatCount(others.length)} more` : '');
}
