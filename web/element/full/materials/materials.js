// Tells of the open models' materials, and makes pictures of their maps.
import { MAP_ROLES } from '../../../loader/map-roles.js';
import { badArgument } from '../../options.js';
import { spansIn } from '../parts/tree.js';
import { inSlices } from '../slices.js';
import { drawLayout, drawMap } from './pictures.js';

/** @import { Listing } from '../parts/catalog.js' */
/** @import { Parts } from '../parts/parts.js' */
/** @import { Workshop } from '../types.js' */
/** @import { MaterialDetails, MaterialMap, PictureOptions } from './types.js' */

const LARGEST_PICTURE = 2048;

/** As it was written, without a float's noise. @param {number} value */
const tidy = (value) => Number(value.toPrecision(6));
/** @param {ArrayBuffer} floats @returns {any} */
const colorOf = (floats) => Array.from(new Float32Array(floats), tidy);

export class Materials {
  #workshop;
  #parts;

  /** @param {Workshop} workshop @param {Parts} parts */
  constructor(workshop, parts) {
    this.#workshop = workshop;
    this.#parts = parts;
  }

  /** Those that are in use. */
  async list() {
    return inSlices(this.#describeAll(await this.#parts.listSpans()));
  }

  /** @param {{ listing: Listing, uses: Uint32Array }[]} models */
  *#describeAll(models) {
    /** @type {MaterialDetails[]} */
    const all = [];
    for (const [model, { listing, uses }] of models.entries()) {
      /** @type {MaterialDetails[]} */
      const own = [];
      for (const { material, triangles, mapped } of spansIn(uses)) {
        const details = (own[material] ??= this.#describe(listing, model, material));
        details.triangles += triangles;
        if (mapped) details.mappedTriangles += triangles;
        yield;
      }
      own.forEach((details) => all.push(details));
    }
    return all;
  }

  /** @param {Listing} listing @param {number} model @param {number} number @returns {MaterialDetails} */
  #describe(listing, model, number) {
    const values = listing.model.materials?.values[number];
    const found = this.#workshop.gpu.call('describe_material', { values });
    return {
      material: listing.first.materials + number,
      name: listing.names.materials[number],
      model,
      triangles: 0,
      mappedTriangles: 0,
      shading: found.shading,
      color: found.hasColor ? colorOf(found.color) : null,
      specular: colorOf(found.specular),
      emissive: colorOf(found.emissive),
      opacity: tidy(found.opacity),
      shininess: tidy(found.shininess),
      metallic: tidy(found.metallic),
      roughness: tidy(found.roughness),
      singleSided: Boolean(found.singleSided),
      maps: this.#mapsOf(listing, number),
    };
  }

  /** @param {Listing} listing @param {number} number @returns {MaterialMap[]} */
  #mapsOf({ model }, number) {
    return MAP_ROLES.flatMap((role, i) => {
      const key = model.materials?.textures[number * MAP_ROLES.length + i];
      const texture = this.#workshop.scene.textures.get(key ?? '');
      return texture
        ? { role, file: texture.path, width: texture.width, height: texture.height }
        : [];
    });
  }

  /** @param {number | string} material @param {PictureOptions} [options] */
  async picture(material, { map: role, size = 512, uvLayout = false } = {}) {
    if (!Number.isInteger(size) || size < 1 || size > LARGEST_PICTURE)
      throw badArgument(`"size" must be a whole number from 1 to ${LARGEST_PICTURE}.`);
    const { catalog } = this.#parts;
    const [found] = catalog.resolve({ material }).materials;
    const listing = /** @type {Listing} */ (
      catalog.listings.find(({ first, names }) => found < first.materials + names.materials.length)
    );
    const number = found - listing.first.materials;
    const map = this.#mapsOf(listing, number).find((each) => (role ?? each.role) === each.role);
    if (!map && (role || !uvLayout))
      throw badArgument(`The material "${material}" has no ${role ? `${role} ` : ''}map.`);

    const { width, height } = map ?? { width: 1, height: 1 };
    const fit = (/** @type {number} */ side) => Math.ceil((side * size) / Math.max(width, height));
    const canvas = new OffscreenCanvas(fit(width), fit(height));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      canvas.getContext('2d', { willReadFrequently: true })
    );
    const { model } = listing;
    const subject = { model, material: number, role: map ? MAP_ROLES.indexOf(map.role) : null };
    if (map) await drawMap(this.#workshop, context, subject, map);
    if (uvLayout) await drawLayout(this.#workshop, context, subject, this.#parts);
    return canvas.convertToBlob();
  }
}
