// Opens a set of files: sends the page their chunks, textures and materials, and makes the report.
import { isArchive, isClutter, isModel, isOtherModel, isSideFile } from '../file-kinds.js';
import { COUNTED, emptyTotals, joinBounds } from './building.js';
import { IsArchive, readWhole } from './content.js';
import { FileSet } from './file-set.js';
import { Finder } from './finder.js';
import { importGeometry } from './geometry.js';
import { Libraries } from './libraries.js';
import { LIMITS, sizeText } from './limits.js';
import { claimedBy, dress, findImages } from './materials.js';
import { Meter } from './meter.js';
import { explain, Problems, refusal, refuseWith, warning } from './problems.js';
import { MAP_COUNT, Textures, useKey } from './textures.js';

/** @import { CallContext } from '../channel.js' */
/** @import { Name, OpenRequest, OpenResult, Report, Summary, Warning } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Outfit } from './materials.js' */
/** @import { Tools } from './service.js' */
/** @typedef {{ entry: Entry, summary: Summary }} Model */

const MODELS_AT_ONCE = 4;

/** What all the steps of one opening share. */
export class Opening {
  files = new FileSet();
  modelCount = 0;

  /** @param {Tools} tools @param {OpenRequest} request @param {CallContext} context */
  constructor(tools, { known, encoding, maxTextureSize }, { signal, emit }) {
    this.tools = tools;
    this.known = known;
    this.encoding = encoding;
    this.maxTextureSize = maxTextureSize;
    this.signal = signal;
    this.emit = emit;
    this.meter = new Meter((progress) => emit({ type: 'progress', progress }));
    this.finder = new Finder(this);
    this.libraries = new Libraries(this);
    this.textures = new Textures(this);
  }
}

/** Adds the files in an archive, as if it were a folder. @param {Opening} opening @param {Entry} archive */
async function unpack(opening, archive) {
  const { fetched } = opening.known;
  archive.blob ??= fetched.get(archive.id) ?? undefined;
  const blob = await readWhole(opening, archive, LIMITS.modelBytes);
  if (archive.url) fetched.set(archive.id, blob);
  /** @type {typeof import('./lazy/zip.js')} */
  const { listZip } = await import(opening.tools.urls.zip);
  const entries = await listZip(blob, opening.encoding).catch(async (error) => {
    const { kind } = await opening.tools.importer.call('sniff_file', { mounted: true }, blob);
    throw ['empty', 'lfs', 'html'].includes(kind)
      ? refusal(kind, { file: archive.path })
      : refusal('archive-damaged', { file: archive.path, detail: error.message });
  });
  if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.modelBytes)
    throw refusal('too-large', { file: archive.path, detail: sizeText(LIMITS.modelBytes) });
  for (const zipped of entries) {
    const path = `${archive.path}/${zipped.name}`;
    if (!isClutter(path))
      opening.files.add({ id: `${archive.id}/${zipped.name}`, path, batch: archive.batch, zipped });
  }
}

/** Those named as models; failing any, whatever is not plainly something else. @param {Opening} opening */
function listModels({ files }) {
  const entries = [...files.entries];
  const named = entries.filter(({ path }) => isModel(path));
  if (named.length) return named;
  const others = entries.filter(({ path }) => isOtherModel(path));
  const unknown = entries.filter(({ path, zipped }) => !isSideFile(path) && !zipped);
  return others.length ? others.slice(0, 1) : unknown.length === 1 ? unknown : [];
}

/** Starts on the images that a large model may need while its geometry is read. */
async function prefetch(
  /** @type {Opening} */ opening,
  /** @type {Entry} */ model,
  /** @type {Name[]} */ names,
) {
  const ignored = new Problems();
  const needs = { libraries: names, materials: [], hasBareFaces: false, hasUvs: true };
  const materials = (await opening.libraries.of(model, needs, ignored)).libraries.flatMap(
    (each) => each.materials,
  );
  const claimed = claimedBy(opening, materials);
  const uses = await Promise.all(
    materials.map((material) => findImages(opening, material, claimed, ignored)),
  );
  await opening.textures.provide(uses.flat(), ignored);
}

/**
 * @param {Opening} opening
 * @param {Entry[]} entries
 * @returns {Promise<{ models: Model[], failures: Warning[] }>}
 */
async function importModels(opening, entries) {
  const { known, meter, signal } = opening;
  const fresh = entries.filter(({ id }) => !known.summaries.has(id));
  for (const { id, blob, zipped } of fresh) meter.expect(id, blob?.size ?? zipped?.size ?? null);
  /** @type {Map<Entry, Warning>} */
  const failures = new Map();
  const work = async () => {
    for (let entry; (entry = fresh.shift()); meter.finish(entry.id)) {
      const model = entry;
      // The budget is shared, so with several models the sizes are not known yet.
      const early = (/** @type {Name[]} */ names) =>
        entries.length === 1 && prefetch(opening, model, names).catch(() => {});
      try {
        known.summaries.set(entry.id, await importGeometry(opening, entry, early));
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof IsArchive && entries.length === 1) throw error;
        failures.set(entry, explain(error, entry.path));
      }
    }
  };
  await Promise.all(Array.from({ length: MODELS_AT_ONCE }, work));
  return {
    models: entries.flatMap((entry) => {
      const summary = known.summaries.get(entry.id);
      return summary ? { entry, summary } : [];
    }),
    failures: entries.flatMap((entry) => failures.get(entry) ?? []),
  };
}

/**
 * @param {Model[]} models
 * @param {Outfit[]} outfits
 * @param {Entry[]} images
 * @param {Warning[]} warnings
 * @returns {Report}
 */
function makeReport(models, outfits, images, warnings) {
  const totals = { ...emptyTotals(), parts: 0, bytes: 0 };
  for (const { summary } of models) {
    for (const key of [...COUNTED, /** @type {const} */ ('parts'), /** @type {const} */ ('bytes')])
      totals[key] += summary[key];
    joinBounds(totals.bounds, summary.bounds.flat());
  }
  const sideFiles = [
    ...new Set([
      ...outfits.flatMap(({ libraries }) => libraries.map(({ entry }) => entry)),
      ...images,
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
    models: paths,
    files: [...paths, ...sideFiles.map(({ path }) => path)],
  };
}

/**
 * Sends the materials and textures of all models.
 * @param {Opening} opening
 * @param {Model[]} models
 * @param {Warning[]} notes
 * @returns {Promise<OpenResult>}
 */
async function finish(opening, models, notes) {
  const problems = new Problems();
  const outfits = await Promise.all(
    models.map(({ entry, summary }) => dress(opening, entry, summary, problems)),
  );
  const uses = outfits.flatMap(({ surfaces }) => surfaces.flatMap(({ images }) => images));
  const textures = await opening.textures.provide(uses, problems);
  outfits.forEach(({ surfaces }, i) => {
    /** @type {(string | null)[]} */
    const keys = Array(surfaces.length * MAP_COUNT).fill(null);
    surfaces.forEach(({ images }, number) => {
      for (const use of images)
        keys[number * MAP_COUNT + use.role] = textures.get(useKey(use))?.key ?? null;
    });
    const materials = { values: surfaces.map(({ values }) => values), textures: keys };
    opening.emit({ type: 'materials', model: models[i].entry.id, materials });
  });

  const libraries = new Set(outfits.flatMap((outfit) => outfit.libraries));
  const warnings = [
    notes,
    ...models.map(({ summary }) => summary.warnings),
    ...[...libraries].map((library) => library.warnings),
    problems.warnings,
  ].flat();
  const images = new Set(uses.filter((use) => textures.has(useKey(use))).map(({ entry }) => entry));
  return {
    report: makeReport(models, outfits, [...images], warnings),
    known: {
      summaries: new Map(models.map(({ entry, summary }) => [entry.id, summary])),
      textures: new Map([...textures.values()].map(({ key, traits }) => [key, traits])),
      fetched: opening.known.fetched,
    },
  };
}

/**
 * @param {Tools} tools
 * @param {OpenRequest} request
 * @param {CallContext} context
 * @param {string} [disguised] The id of a source that turned out to be a zip.
 * @returns {Promise<OpenResult>}
 */
export async function openFiles(tools, request, context, disguised) {
  const opening = new Opening(tools, request, context);
  const { sources } = request;
  for (const source of sources.filter(({ path }) => !isClutter(path))) {
    if (isArchive(source.path) || source.id === disguised) await unpack(opening, { ...source });
    else opening.files.add({ ...source });
  }
  const entries = listModels(opening);
  if (!entries.length) throw refusal('no-model', { file: sources[0]?.path ?? 'No file' });
  opening.modelCount = entries.length;

  let imported;
  try {
    imported = await importModels(opening, entries);
  } catch (error) {
    if (error instanceof IsArchive) return openFiles(tools, request, context, entries[0].id);
    throw error;
  }
  // One bad model in a folder should not hide the rest; a bad addition should change nothing.
  const { models, failures } = imported;
  const latestBatch = sources[sources.length - 1].batch;
  const isAdded = (/** @type {Entry} */ entry) => entry.batch === latestBatch;
  const failedAddition = entries.find(isAdded) && !models.some(({ entry }) => isAdded(entry));
  if (!models.length || (failedAddition && failures.length))
    throw refuseWith(failures[failedAddition && latestBatch ? failures.length - 1 : 0]);

  const skipped = [...opening.files.entries].filter(
    (entry) => isOtherModel(entry.path) && !entries.includes(entry),
  );
  const unsupported = skipped.map(({ path }) =>
    warning('unsupported-format', { file: path, detail: path.split('.').pop()?.toUpperCase() }),
  );
  return finish(opening, models, [...failures, ...unsupported]);
}
