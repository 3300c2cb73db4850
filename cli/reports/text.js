// The results in words.
import { counted, printable } from '../terminal.js';
import { problemsOf } from './results.js';

/** @import { Result, Run } from './results.js' */

/** @param {Result} result */
export function contentsOf({ report }) {
  const { triangles: triangle, lines: line, points: point, textures: texture } = report ?? {};
  return Object.entries({ triangle, line, point, texture })
    .flatMap(([noun, count]) => (count ? counted(count, noun) : []))
    .join(', ');
}

/** @param {Result} result */
export function resultLines(result) {
  const status = result.passed ? result.status : result.status.toUpperCase();
  const contents = contentsOf(result);
  return [
    `${status.padEnd('refused'.length)} ${result.file}${contents && ` (${contents})`}`,
    ...problemsOf(result).map(({ message }) => `    ${message}`),
  ]
    .map(printable)
    .join('\n');
}

/** @param {Run} run */
export function summaryLine({ passed, counts, milliseconds, models }) {
  const tally = Object.entries(counts).flatMap(([status, count]) =>
    count ? `${count} ${status}` : [],
  );
  const work = `${counted(models.length, 'model')} in ${(milliseconds / 1000).toFixed(1)} s`;
  return `${passed ? 'Passed' : 'Failed'}: ${tally.join(', ')} (${work})`;
}
