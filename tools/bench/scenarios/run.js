import { median } from '../statistics.js';
import { SCENARIOS } from './features.js';

/** @import { Lab, Row } from './lab.js' */

/**
 * Gives the median of each figure.
 * @param {Lab} lab
 * @param {string[]} names
 * @param {number} runs
 */
export async function runScenarios(lab, names, runs) {
  /** @type {Row[]} */
  const rows = [];
  for (const name of names) {
    /** @type {Row[][]} */
    const results = [];
    while (results.length < runs) results.push(await SCENARIOS[name](lab));
    results[0].forEach(({ figure, three }, i) => {
      const middle = (/** @type {'plinth' | 'three'} */ viewer) =>
        median(results.flatMap((result) => result[i][viewer] ?? []));
      rows.push({ figure, plinth: middle('plinth'), three: three && middle('three') });
    });
    console.error(`${name}: ${rows.at(-1)?.plinth.toFixed(1)}`);
  }
  return rows;
}
