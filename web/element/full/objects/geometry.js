// For models whose triangles are made on the page's demand: swaps them, and keeps the report true.
import { COUNTED, emptyTotals, joinBounds } from '../../../loader/worker/totals.js';

/** @import { Counts, Report, Summary, Vector } from '../../../loader/types.js' */
/** @import { Opened } from '../../loading.js' */
/** @import { Model, Piece } from '../../scene.js' */
/** @import { Stage } from '../../stage.js' */
/** @typedef {Counts & { bounds: [Vector, Vector] }} Totals */
/** @typedef {Counts & Piece & { bounds: ArrayBuffer }} Chunk A reply of src/wasm/chunk_reply.h. */

/** @param {Totals[]} parts @returns {Totals} */
export function sumTotals(parts) {
  const totals = emptyTotals();
  for (const part of parts) {
    for (const key of COUNTED) totals[key] += part[key];
    joinBounds(totals.bounds, part.bounds.flat());
  }
  return totals;
}

/** @param {Chunk} chunk @returns {Totals} */
export function totalsOf(chunk) {
  const [x, y, z, ...high] = new Float64Array(chunk.bounds);
  return { ...chunk, bounds: [[x, y, z], /** @type {Vector} */ (high)] };
}

/** @param {Chunk} chunk @returns {Piece} */
export const pieceOf = ({ bytes, primitives }) => ({ bytes, primitives, isDisposable: true });

/** Its coarser levels go with the old pieces. @param {Stage} stage @param {Model} model @param {Piece[]} pieces */
export function replacePieces({ opened, simplifier }, model, pieces) {
  const models = [...opened.models.values()];
  simplifier.keep(models.filter((each) => each !== model));
  Object.assign(model, { pieces, levels: [] });
  simplifier.keep(models);
}

/**
 * Makes a new report of the summaries.
 * @param {Opened} opened
 * @param {Partial<Report>} [changes]
 */
export function recount(opened, changes) {
  const summaries = [...opened.models.keys()].map(
    (id) => /** @type {Summary} */ (opened.known.summaries.get(id)),
  );
  const noFiles = { materials: 0, textures: 0, missing: [], warnings: [], bytes: 0, files: [] };
  opened.report = summaries.length
    ? {
        ...(opened.report ?? { ...noFiles, models: [] }),
        ...sumTotals(summaries),
        parts: summaries.reduce((sum, { partNames }) => sum + partNames.length, 0),
        up: summaries[0].up,
        ...changes,
      }
    : null;
}
