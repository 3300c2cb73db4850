// Numbers the materials that are in use, and finds their images.
import { unescaped } from '../paths.js';
import { tidy } from './faults.js';
import { ALPHA_MODES, lookOf } from './looks.js';

/** @import { Name } from '../../types.js' */
/** @import { ImageUse, Outfit } from '../materials.js' */
/** @import { DressKit, ReadKit } from '../reader-types.js' */
/** @import { Document } from './document.js' */
/** @import { Storage } from './storage.js' */
/** @import { Finish, Kept } from './types.js' */
/** @typedef {ReturnType<typeof lookOf> & { number: number, name: string }} Look */

/** @param {string} text @returns {Name} */
const asName = (text) => ({ key: text, text, line: 0 });

export class Materials {
  hasBareFaces = false;
  /** @type {Map<number | undefined, Look>} By index. Number 0 is glTF's default material. */
  #looks = new Map();
  #kit;
  #document;

  /** @param {ReadKit} kit @param {Document} document */
  constructor(kit, document) {
    this.#kit = kit;
    this.#document = document;
    this.#add(undefined);
  }

  /** @param {string} code @param {string} detail @param {string} [other] */
  #note(code, detail, other) {
    const { job, warning } = this.#kit;
    job.problems.add(warning(code, { file: job.path, detail, other }));
  }

  /** A chunk has one set of UVs, so the first map chooses it. @param {number | undefined} index */
  #add(index) {
    const { materials, defaultMaterial, images } = this.#document;
    const material = index === undefined ? defaultMaterial : materials[index];
    const name = tidy(material.getName()) || `Material ${index}`;
    const look = { number: this.#looks.size, name, ...lookOf(material) };
    const maps = look.maps.filter(({ texture }) => images.has(texture));
    look.maps = maps.filter(({ uvSet }) => uvSet === maps[0].uvSet);
    for (const map of maps)
      if (!look.maps.includes(map)) this.#note('second-uv-set', map.name, name);
    if (look.hasSpecularMap) this.#note('specular-map', name);
    this.#looks.set(index, look);
    return look;
  }

  /** @type {Finish} */
  finish = ({ material, attributes }) => {
    const { number, name, maps, values } = this.#looks.get(material) ?? this.#add(material);
    this.hasBareFaces ||= material === undefined;
    // Without maps the UVs are still kept, for the `uv` display and for export.
    const uvSet = maps[0]?.uvSet ?? 0;
    if (maps.length && !(`TEXCOORD_${uvSet}` in attributes)) this.#note('missing-uv-set', name);
    return { material: number, uvSet, opaque: values.alphaMode === ALPHA_MODES.OPAQUE };
  };

  get names() {
    return [...this.#looks.values()].slice(1).map(({ name }) => asName(name));
  }

  /** @param {Storage} storage @returns {Promise<Kept['surfaces']>} */
  async describe(storage) {
    const { toolkit } = this.#kit.job.tools;
    const describing = [...this.#looks.values()].map(async ({ values, maps }) => {
      const queue = maps.map((map) => ({ role: map.role, ...map.values }));
      const request = { ...values, mapCount: maps.length, nextMap: () => queue.shift() };
      const finding = maps.map(async ({ role, texture }) => ({
        role,
        image: await storage.image(/** @type {number} */ (this.#document.images.get(texture))),
      }));
      const [{ material }, found] = await Promise.all([
        toolkit.call('gltf_material', request),
        Promise.all(finding),
      ]);
      return { values: new Uint8Array(material), maps: found };
    });
    return Promise.all(describing);
  }
}

/** @param {Kept['surfaces'][number]} surface @returns {ImageUse[]} */
export const embeddedImages = ({ maps }) =>
  maps.flatMap(({ role, image }) => ('entry' in image ? { role, entry: image.entry } : []));

/** @param {DressKit} kit @returns {Promise<Outfit>} */
export async function dress({ opening, entry, summary, problems, findImages }) {
  /** @type {Kept} */
  const { surfaces, bufferFiles } = summary.kept;
  const named = surfaces.map(({ maps }) =>
    maps.flatMap(({ role, image }) =>
      'uri' in image ? { role, file: asName(unescaped(image.uri)) } : [],
    ),
  );
  const claimed = new Set(
    named.flat().flatMap(({ file }) => opening.files.atPath(file.text, entry) ?? []),
  );
  const dressing = surfaces.map(async (surface, number) => ({
    material: number ? surface : undefined,
    values: surface.values,
    images: [
      ...embeddedImages(surface),
      ...(await findImages(opening, { maps: named[number], library: entry }, claimed, problems)),
    ],
  }));
  return {
    // The report counts buffers among the side files, as it does an OBJ's libraries.
    libraries: bufferFiles.map((file) => ({ entry: file, materials: [], warnings: [] })),
    surfaces: await Promise.all(dressing),
  };
}
