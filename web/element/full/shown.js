// What is on show, as inspecting and exporting see it.
import { PlinthError } from '../../loader/errors.js';
import { hideTheSame } from './parts/parts.js';

/** @import { Showing } from '../../loader/types.js' */
/** @import { Model, Piece } from '../scene.js' */
/** @import { Parts } from './parts/parts.js' */
/** @import { Workshop } from './types.js' */
/** @typedef {Showing & { chunks: Piece[] }} Shown */

/** Later changes leave it as it is. @param {Workshop} workshop @param {Parts} parts @returns {Map<Model, Shown>} */
export function listShown(workshop, parts) {
  const models = [...workshop.stage.opened.models.values()].filter(({ chunks }) => chunks.length);
  for (const { chunks } of models) for (const chunk of chunks) chunk.isDisposable = false;
  return new Map(
    models.map((model) => [
      model,
      { chunks: model.chunks, transform: model.transform, ...parts.statesOf(model) },
    ]),
  );
}

/** @param {Shown} a @param {Shown} b */
export const areAlike = (a, b) =>
  a.chunks[0] === b.chunks[0] && String(a.transform) === String(b.transform) && hideTheSame(a, b);

/**
 * Gives a worker's failure a code, and words for it.
 * @param {string} doing Such as "Exporting".
 * @returns {(error: any) => never}
 */
export const explainFailure = (doing) => (error) => {
  if (error.name === 'PlinthError' || error.name === 'AbortError') throw error;
  throw new PlinthError(
    error.name === 'RangeError'
      ? { code: 'out-of-memory', message: `${doing} ran out of memory. Hide some parts first.` }
      : { code: 'crashed', message: `${doing} failed (${error.message}). Try again.` },
  );
};
