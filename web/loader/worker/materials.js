// Decides which material and which images each of a model's material numbers stands for.
import { isImage } from '../file-kinds.js';
import { isUndecodable, plainFileName, readings } from './names.js';
import { fold, stemOf } from './paths.js';
import { warning } from './problems.js';

/** @import { MaterialNeeds, Name } from '../types.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Library, Material } from './libraries.js' */
/** @import { Opening } from './open.js' */
/** @import { Problems } from './problems.js' */
/** @typedef {{ entry: Entry, role: number }} ImageUse */
/**
 * @typedef {object} Catalog What some libraries define.
 * @property {(name: Name) => Material | undefined} lookUp
 * @property {Material[]} fitting The textured materials, or failing any, all.
 * @property {Set<Entry>} claimed
 */
/** @typedef {{ material?: object, values: Uint8Array, images: ImageUse[] }} Surface */
/** @typedef {{ libraries: Library[], surfaces: Surface[] }} Outfit Surfaces go by material number. */

/** As in pl_map_role of src/core/material.h. */
const [DIFFUSE, OPACITY] = [0, 5];

/** Exporters write these for "no material". */
const NO_MATERIAL = /^(|\(null\)|none|default|_?default_?material)$/i;

/** By their bytes, or failing that without comments, quotes and case. @param {Material[]} materials */
function indexMaterials(materials) {
  /** @type {Map<string, Material>[]} */
  const [exact, loose] = [new Map(), new Map()];
  const spellings = (/** @type {Name} */ name) =>
    isUndecodable(name) ? [] : readings(name.text).map(fold);
  for (const material of materials) {
    // A name defined again in one library is redefined, but the first library to have it wins.
    if ((exact.get(material.name.key) ?? material).library === material.library)
      exact.set(material.name.key, material);
    const [whole, ...shorter] = spellings(material.name);
    if (whole !== undefined) loose.set(whole, material);
    // "Paint #2" is no "Paint" with a comment.
    for (const spelling of /#\d+$/.test(whole) ? [] : shorter)
      if (!loose.has(spelling)) loose.set(spelling, material);
  }
  return (/** @type {Name} */ name) =>
    exact.get(name.key) ??
    spellings(name)
      .map((each) => loose.get(each))
      .find(Boolean);
}

/**
 * @param {Entry} model
 * @param {MaterialNeeds} needs
 * @param {Catalog} catalog
 * @param {boolean} complete Whether all its libraries were found.
 * @param {Problems} problems
 */
function chooseMaterials(model, needs, { lookUp, fitting }, complete, problems) {
  const chosen = [undefined, ...needs.materials.map(lookUp)];
  if (fitting.length === 1 && !chosen.some(Boolean) && needs.materials.length <= 1 && complete) {
    problems.add(
      warning('unselected-material', { file: model.path, detail: fitting[0].name.text }),
    );
    return chosen.fill(fitting[0]);
  }
  needs.materials.forEach(({ text, line }, i) => {
    if (!chosen[i + 1] && complete && !NO_MATERIAL.test(text))
      problems.add(warning('unknown-material', { file: model.path, line, detail: text }));
  });
  return chosen;
}

/**
 * @param {Opening} opening
 * @param {Pick<Material, 'maps' | 'library'>} material
 * @param {Set<Entry>} claimed
 * @param {Problems} problems
 * @returns {Promise<ImageUse[]>}
 */
export async function findImages({ finder, files }, { maps, library }, claimed, problems) {
  const found = maps.map(async ({ role, file }) => {
    const plain = plainFileName(file.text);
    const named = await finder.find(file.text, library, claimed);
    // Textures are often converted after the export.
    const converted = named ? undefined : files.byStem(plain, library, isImage);
    const entry = named ?? (converted && !claimed.has(converted) ? converted : undefined);
    if (!entry) problems.add(finder.missing(file, library), plain);
    else if (!named || finder.isBorrowed(named, file.text, library))
      problems.add(finder.substituted(file, library, entry), plain);
    return entry ? { entry, role } : [];
  });
  const uses = (await Promise.all(found)).flat();
  // Blender names the colour map again to mean its alpha, which is used anyway, if it has any.
  const diffuse = uses.find(({ role }) => role === DIFFUSE);
  return uses.filter(({ role, entry }) => role !== OPACITY || entry !== diffuse?.entry);
}

/** The files that these materials name by their exact path. @param {Opening} opening @param {Material[]} materials */
const claimedBy = ({ files }, materials) =>
  new Set(
    materials.flatMap(({ maps, library }) =>
      maps.flatMap(({ file }) => files.atPath(plainFileName(file.text), library) ?? []),
    ),
  );

/** Many models may share their libraries, so this is made once. @param {Opening} opening @param {Library[]} libraries */
export function catalogOf(opening, libraries) {
  const key = libraries.map(({ entry }) => entry.id).join('\n');
  let catalog = opening.catalogs.get(key);
  if (!catalog) {
    const defined = libraries.flatMap((library) => library.materials);
    const textured = defined.filter(({ maps }) => maps.some(({ role }) => role === DIFFUSE));
    catalog = {
      lookUp: indexMaterials(defined),
      fitting: textured.length ? textured : defined,
      claimed: claimedBy(opening, defined),
    };
    opening.catalogs.set(key, catalog);
  }
  return catalog;
}

/**
 * An image that came with a model that has no MTL, or that was added later on its own.
 * @param {Opening} opening
 * @param {Entry} model
 * @param {Library[]} libraries
 */
function looseImage({ files, modelCount }, model, libraries) {
  const isLoose = (/** @type {Entry} */ { batch }) =>
    batch === model.batch || files.mixedBatches.has(batch)
      ? batch === model.batch && !libraries.length
      : libraries.every(({ entry }) => batch > Math.max(entry.batch, model.batch));
  const images = files.images.filter((entry) => isLoose(entry) && files.entries.has(entry));
  const newest = images.filter((entry) => entry.batch === images.at(-1)?.batch);
  const namesake = newest.find((entry) => fold(stemOf(entry.path)) === fold(stemOf(model.path)));
  if (namesake || newest.length !== 1) return namesake;
  const belongsElsewhere =
    modelCount > 1 && files.byStem(newest[0].path, model, (path) => !isImage(path));
  return belongsElsewhere ? undefined : newest[0];
}

/** @param {Material} material @param {Problems} problems */
function noteRepairs(material, problems) {
  const repairs = {
    'black-diffuse': material.blackDiffuseLine,
    'lone-transparency': material.loneTransparencyLine,
    'zero-opacity': material.zeroOpacityLine,
  };
  for (const [code, line] of Object.entries(repairs))
    if (line)
      problems.add(
        warning(code, { file: material.library.path, line, detail: material.name.text }),
      );
}

/**
 * @param {Opening} opening
 * @param {Entry} model
 * @param {MaterialNeeds} needs
 * @param {Problems} problems
 * @returns {Promise<Outfit>}
 */
export async function dress(opening, model, needs, problems) {
  const { libraries, complete } = await opening.libraries.of(model, needs, problems);
  const catalog = catalogOf(opening, libraries);
  const chosen = chooseMaterials(model, needs, catalog, complete, problems);
  const inUse = chosen.slice(needs.hasBareFaces ? 0 : 1);
  if (inUse.some((material) => material?.needsFull)) opening.emit({ type: 'needs-full' });
  const allInvisible = inUse.length > 0 && inUse.every((material) => material?.opacity === 0);
  if (allInvisible) problems.add(warning('all-invisible', { file: libraries[0].entry.path }));

  const { claimed } = catalog;
  const opaque = async (/** @type {Uint8Array | undefined} */ values) =>
    new Uint8Array((await opening.tools.importer.call('opaque_material', { values })).values);
  const plain = await opaque(undefined);
  /** @type {Map<Material | undefined, Promise<Surface>>} */
  const made = new Map();
  /** @type {(material: Material | undefined) => Promise<Surface>} */
  const surfaceOf = async (material) => {
    if (!material) return { values: plain, images: [] };
    noteRepairs(material, problems);
    const values = allInvisible ? await opaque(material.values) : material.values;
    return { material, values, images: await findImages(opening, material, claimed, problems) };
  };
  for (const material of new Set(chosen)) made.set(material, surfaceOf(material));
  const surfaces = await Promise.all(
    chosen.map((material) => /** @type {Promise<Surface>} */ (made.get(material))),
  );

  const used = surfaces.flatMap(({ images }) => images);
  const loose = used.some(({ role }) => role === DIFFUSE)
    ? undefined
    : looseImage(opening, model, libraries);
  if (loose && !used.some(({ entry }) => entry === loose)) {
    problems.add(
      warning(needs.hasUvs ? 'unnamed-texture' : 'no-uvs', {
        file: model.path,
        detail: loose.path,
      }),
    );
    if (needs.hasUvs)
      for (const surface of new Set(surfaces)) surface.images.push({ entry: loose, role: DIFFUSE });
  } else if (used.length && !needs.hasUvs) {
    problems.add(warning('no-uvs', { file: model.path, detail: used[0].entry.path }));
  }
  return { libraries, surfaces };
}
