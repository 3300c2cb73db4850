// Picks out the models among the open files, and imports their geometry.
import { isModel, isOtherModel, isSideFile } from '../file-kinds.js';
import { markAsArchive } from './archives.js';
import { importGeometry } from './geometry.js';
import { catalogOf, findImages } from './materials.js';
import { Problems, warning } from './problems.js';

/** @import { Name, Summary } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */
/** @typedef {{ entry: Entry, summary: Summary }} Model */

const MODELS_AT_ONCE = 4;

/**
 * Those named as models or shown already; failing any, whatever is not plainly something else.
 * @param {Opening} opening
 */
export function listModels({ files, known }) {
  const entries = [...files.entries];
  const sure = entries.filter(({ id, path }) => isModel(path) || known.summaries.has(id));
  if (sure.length) return sure;
  const others = entries.filter(({ path }) => isOtherModel(path));
  const unknown = entries.filter(({ path, zipped }) => !isSideFile(path) && !zipped);
  return others.length ? others.slice(0, 1) : unknown.length === 1 ? unknown : [];
}

/** A warning for each model of another format that was left out. @param {Opening} opening */
export const skippedModels = ({ files, known }) =>
  [...files.entries]
    .filter(({ id, path }) => isOtherModel(path) && !known.summaries.has(id))
    .map(({ path }) =>
      warning('unsupported-format', { file: path, detail: path.split('.').pop()?.toUpperCase() }),
    );

/** Starts on the images that a large model may need while its geometry is read. */
async function prefetch(
  /** @type {Opening} */ opening,
  /** @type {Entry} */ model,
  /** @type {Name[]} */ names,
) {
  const ignored = new Problems();
  const needs = { libraries: names, materials: [], hasBareFaces: false, hasUvs: true };
  const { libraries } = await opening.libraries.of(model, needs, ignored);
  const materials = libraries.flatMap((each) => each.materials);
  const { claimed } = catalogOf(opening, libraries);
  const uses = await Promise.all(
    materials.map((material) => findImages(opening, material, claimed, ignored)),
  );
  await opening.textures.provide(uses.flat(), ignored);
}

/** @param {Opening} opening @param {Entry} entry */
async function importModel(opening, entry) {
  // The texture budget is shared, so with several models the sizes are not known yet.
  const onLibraries = (/** @type {Name[]} */ names) =>
    opening.modelCount === 1 && prefetch(opening, entry, names).catch(() => {});
  try {
    opening.known.summaries.set(entry.id, await importGeometry(opening, entry, onLibraries));
  } catch (/** @type {any} */ error) {
    if (error.isArchive) markAsArchive(opening, entry);
    opening.fail(entry, error);
  }
  opening.meter.finish(entry.id);
}

/**
 * Gives those that could be read.
 * @param {Opening} opening
 * @param {Entry[]} entries
 * @returns {Promise<Model[]>}
 */
export async function importModels(opening, entries) {
  const { known, meter } = opening;
  opening.modelCount = entries.length;
  const fresh = entries.filter(({ id }) => !known.summaries.has(id));
  for (const { id, blob, zipped } of fresh) meter.expect(id, blob?.size ?? zipped?.size ?? null);
  const queue = fresh.values();
  const work = async () => {
    for (const entry of queue) await importModel(opening, entry);
  };
  await Promise.all(Array.from({ length: MODELS_AT_ONCE }, work));
  return entries.flatMap((entry) => {
    const summary = known.summaries.get(entry.id);
    return summary ? { entry, summary } : [];
  });
}
