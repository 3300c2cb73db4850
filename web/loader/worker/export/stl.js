// Binary STL.
import { LINES, POINTS, TRIANGLES } from './exporting.js';
import { hasColors, writeAsOneMesh } from './plain.js';
import { nothingToExport } from './wording.js';

/** It must not begin with "solid", which marks the text format. */
const TITLE = 'Binary STL from Plinth'.padEnd(80);
/** Of the model's size. Rounding of less than this is what any float does. */
const TOLERABLE_SHIFT = 1e-5;

/** @param {import('./exporting.js').Exporting} exporting */
export async function writeStl(exporting) {
  const { counts, has, materials, warnings } = exporting;
  if (!counts[TRIANGLES]) throw nothingToExport('STL holds only faces, and none is shown');
  const colors = hasColors(exporting);
  /** @type {BlobPart[]} */
  const parts = [TITLE, Uint32Array.of(counts[TRIANGLES])];
  let shift = 0;
  await writeAsOneMesh(exporting, { colors }, (spans) => {
    parts.push(new Blob(spans.map(({ bytes }) => bytes)));
    for (const span of spans) shift = Math.max(shift, span.shift);
  });

  if (shift > TOLERABLE_SHIFT * exporting.extent)
    warnings.add('precision-lost', String(Number(shift.toPrecision(2))));
  if (counts[LINES]) warnings.add('lines-lost');
  if (counts[POINTS]) warnings.add('points-lost');
  if (colors) warnings.add('colors-coarse');
  if (has.clearVertices || materials.some(({ opacity }) => opacity < 1))
    warnings.add('alpha-lost', 'faces');
  return parts;
}
