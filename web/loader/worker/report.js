// Sums up an opening for the page.
import { COUNTED, emptyTotals, joinBounds } from './totals.js';

/** @import { Report, Warning } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Outfit } from './materials.js' */
/** @import { Model } from './models.js' */

/**
 * @param {Model[]} models
 * @param {Outfit[]} outfits
 * @param {Entry[]} images
 * @param {Warning[]} warnings
 * @returns {Report}
 */
export function makeReport(models, outfits, images, warnings) {
  const totals = { ...emptyTotals(), parts: 0, bytes: 0 };
  for (const { summary } of models) {
    for (const key of COUNTED) totals[key] += summary[key];
    totals.parts += summary.partNames.length;
    totals.bytes += summary.bytes;
    joinBounds(totals.bounds, summary.bounds.flat());
  }
  const sideFiles = [
    ...new Set([
      ...outfits.flatMap(({ libraries }) => libraries.map(({ entry }) => entry)),
      ...images.filter(({ embedded }) => !embedded),
    ]),
  ];
  for (const { zipped, blob } of sideFiles) totals.bytes += zipped?.packedSize ?? blob?.size ?? 0;
  const paths = models.map(({ entry }) => entry.path);
  return {
    ...totals,
    materials: new Set(
      outfits.flatMap(({ surfaces }) => surfaces.flatMap(({ material }) => material ?? [])),
    ).size,
    textures: images.length,
    missing: [...new Set(warnings.flatMap(({ missing }) => missing ?? []))],
    warnings,
    up: models[0].summary.up,
    models: paths,
    files: [...paths, ...sideFiles.map(({ path }) => path)],
  };
}
