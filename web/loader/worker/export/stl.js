// Binary STL.
import { LINES, POINTS, TRIANGLES } from './exporting.js';
import { hasColors, writeAsOneMesh } from './plain.js';
import { nothingToExport } from './wording.js';

/** It must not begin with "solid", which marks the text format. */
const TITLE = 'Binary STL from Plinth'.padEnd(80);
/** Times the model's own rounding. A part on a print bed stays below it. */
const TOLERABLE_SHIFT = 256;

/** @param {import('./exporting.js').Exporting} exporting */
export async function writeStl(exporting) {
  const { counts, has, materials, warnings } = exporting;
  if (!counts[TRIANGLES]) throw nothingToExport('STL holds only faces, and none is shown');
  const colors = hasColors(exporting);
  /** @type {BlobPart[]} */
  const parts = [TITLE, Uint32Array.of(counts[TRIANGLES])];
  let [shift, earlierShift] = [0, 0];
  await writeAsOneMesh(exporting, { colors }, (spans) => {
    parts.push(new Blob(spans.map(({ bytes }) => bytes)));
    for (const span of spans) {
      shift = Math.max(shift, span.shift);
      earlierShift = Math.max(earlierShift, span.earlierShift);
    }
  });

  if (shift > TOLERABLE_SHIFT * earlierShift)
    warnings.add('precision-lost', String(Number(shift.toPrecision(2))));
  if (counts[LINES]) warnings.add('lines-lost');
  if (counts[POINTS]) warnings.add('points-lost');
  if (colors) warnings.add('colors-coarse');
  if (has.clearVertices || materials.some(({ opacity }) => opacity < 1))
    warnings.add('alpha-lost', 'faces');
  return parts;
}
