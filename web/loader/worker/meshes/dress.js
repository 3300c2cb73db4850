// The materials of STL and PLY: the default one, alone or under each TextureFile.

/** @import { DressKit } from '../reader-types.js' */

/** As in pl_map_role of src/core/material.h. */
const DIFFUSE = 0;

/** @param {DressKit} kit */
async function dressByName({ opening, entry, summary, problems, warning, findImages }) {
  const values = new Uint8Array((await opening.tools.importer.call('opaque_material', {})).values);
  const claimed = new Set(
    summary.materials.flatMap(({ text }) => opening.files.atPath(text, entry) ?? []),
  );
  const textured = summary.materials.map(async (name) => {
    const material = { name, library: entry, maps: [{ role: DIFFUSE, file: name }] };
    const images = await findImages(opening, material, claimed, problems);
    if (images.length && !summary.hasUvs)
      problems.add(warning('no-uvs', { file: entry.path, detail: images[0].entry.path }));
    return { material, values, images: summary.hasUvs ? images : [] };
  });
  return { libraries: [], surfaces: [{ values, images: [] }, ...(await Promise.all(textured))] };
}

/**
 * A model with UVs that names no image is left to find one as an OBJ does.
 * @type {NonNullable<import('../reader-types.js').Reader['dress']>}
 */
export const dress = (kit) =>
  kit.summary.hasUvs && !kit.summary.materials.length ? undefined : dressByName(kit);
