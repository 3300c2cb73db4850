// Opens a set of files: sends the page their chunks, textures and materials, and makes the report.
import { isArchive, isClutter } from '../file-kinds.js';
import { isMarkedAsArchive, listArchive } from './archives.js';
import { FileSet } from './file-set.js';
import { Finder } from './finder.js';
import { Libraries } from './libraries.js';
import { dress, findImages } from './materials.js';
import { Meter } from './meter.js';
import { importModels, listModels, skippedModels } from './models.js';
import { explain, Problems, refusal, refuseWith, warning } from './problems.js';
import { loadReader } from './readers.js';
import { makeReport } from './report.js';
import { MAP_COUNT, Textures, useKey } from './textures.js';

/** @import { CallContext } from '../channel.js' */
/** @import { OpenRequest, OpenResult, Warning } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Model } from './models.js' */
/** @import { Tools } from './service.js' */

/** What all the steps of one opening share. */
export class Opening {
  files = new FileSet();
  modelCount = 0;
  /** What all its archives claim to hold. */
  unpackedBytes = 0;
  /** @type {Map<Entry, Warning>} The archives and models that could not be read. */
  failures = new Map();
  /** @type {Map<string, import('./materials.js').Catalog>} */
  catalogs = new Map();

  /** @param {Tools} tools @param {OpenRequest} request @param {CallContext} context */
  constructor(tools, { known, encoding, maxTextureSize, credentials }, { signal, emit }) {
    this.tools = tools;
    this.known = known;
    this.encoding = encoding;
    this.maxTextureSize = maxTextureSize;
    this.credentials = credentials;
    this.signal = signal;
    this.emit = emit;
    this.meter = new Meter((progress) => emit({ type: 'progress', progress }));
    this.finder = new Finder(this);
    this.libraries = new Libraries(this);
    this.textures = new Textures(this);
  }

  /** What pl_sniff calls its content. @param {Blob} blob @returns {Promise<string>} */
  async sniff(blob) {
    return (await this.tools.importer.call('sniff_file', { mounted: true }, blob)).kind;
  }

  /** One bad file in a folder should not hide the rest. @param {Entry} entry @param {unknown} error */
  fail(entry, error) {
    this.signal.throwIfAborted();
    this.failures.set(entry, explain(error, entry.path));
  }
}

/** @param {Opening} opening @param {Entry} source */
async function addSource(opening, source, depth = 0) {
  try {
    const holdsFiles = isArchive(source.path) || isMarkedAsArchive(opening, source);
    // Model shops pack the maker's zip inside their own. Deeper than that is how bombs are made.
    if (!holdsFiles || depth === 2) return opening.files.add(source);
    for (const entry of await listArchive(opening, source))
      await addSource(opening, entry, depth + 1);
  } catch (error) {
    opening.fail(source, error);
  }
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
    models.map(async ({ entry, summary }) => {
      const reader = summary.reader && (await loadReader(opening.tools, summary.reader));
      return (
        reader?.dress?.({ opening, entry, summary, problems, warning, findImages }) ??
        dress(opening, entry, summary, problems)
      );
    }),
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
 * @returns {Promise<OpenResult>}
 */
export async function openFiles(tools, request, context) {
  const opening = new Opening(tools, request, context);
  const { sources } = request;
  for (const source of sources)
    if (!isClutter(source.path)) await addSource(opening, { ...source });
  const badArchives = [...opening.failures.keys()];
  const entries = listModels(opening);
  const models = await importModels(opening, entries);
  // Some may have turned out to be zips.
  if (entries.some((entry) => isMarkedAsArchive(opening, entry)))
    return openFiles(tools, request, context);

  // In the order of the files, not of their failing.
  const failures = [...badArchives, ...entries].flatMap((entry) => {
    const cause = opening.failures.get(entry);
    return cause ? { entry, cause } : [];
  });
  // A load or an addition that brought only failures should change nothing.
  const isNew = (/** @type {{ entry: Entry }} */ { entry }) =>
    (entry.revision ?? entry.batch) === sources.at(-1)?.batch;
  const fatal = models.some(isNew) ? undefined : failures.find(isNew);
  if (fatal) throw refuseWith(fatal.cause);
  if (!models.length) throw refusal('no-model', { file: sources[0]?.path ?? 'No file' });
  return finish(opening, models, [
    ...failures.map(({ cause }) => cause),
    ...skippedModels(opening),
  ]);
}
