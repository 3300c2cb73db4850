// Has the Draco primitives that are shown decoded, by several helpers if they are worth it.
import { damaged } from './faults.js';

/** @import { GLTF } from '@gltf-transform/core' */
/** @import { Job } from '../geometry.js' */
/** @import { Decoded, Encoded } from '../lazy/draco.js' */
/** @import { Storage } from './storage.js' */
/** @import { Json, Layout, Shape } from './types.js' */
/** @typedef {{ primitive: GLTF.IMeshPrimitive, owner: string, key: string, encoded: Encoded }} Packed */

/** About 50,000 triangles. */
const BYTES_PER_JOB = 1 << 17;

/** @param {Json} json @param {Storage} storage @param {number} mesh @returns {Promise<Packed>[]} */
const packedIn = ({ accessors, meshes }, storage, mesh) =>
  meshes[mesh].primitives.flatMap((primitive, number) => {
    /** @type {any} */
    const draco = primitive.extensions?.KHR_draco_mesh_compression;
    if (!draco) return [];
    const wanted = Object.entries(primitive.attributes)
      .filter(([semantic]) => Object.hasOwn(draco.attributes, semantic))
      .map(([semantic, accessor]) => {
        const { componentType: type, normalized = false } = accessors[accessor];
        return { semantic, id: draco.attributes[semantic], type, normalized };
      });
    const owner = `meshes[${mesh}].primitives[${number}]`;
    const key = JSON.stringify([draco.bufferView, wanted]);
    return storage
      .view(draco.bufferView)
      .then((span) => ({ primitive, owner, key, encoded: { span, wanted } }));
  });

/** @param {Packed[]} all */
function shareOut(all) {
  /** @type {Packed[][]} */
  const groups = [];
  let size = Infinity;
  for (const packed of all) {
    if (size >= BYTES_PER_JOB) {
      groups.push([]);
      size = 0;
    }
    groups[groups.length - 1].push(packed);
    size += packed.encoded.span.size;
  }
  return groups;
}

/**
 * Gives, for each compressed primitive, where its accessors now lie.
 * @param {Json} json
 * @param {Storage} storage
 * @param {Job} job
 * @param {Shape[]} shapes
 */
export async function decompress(json, storage, job, shapes) {
  const meshes = [...new Set(shapes.map(({ mesh }) => mesh))];
  const all = await Promise.all(meshes.flatMap((mesh) => packedIn(json, storage, mesh)));
  // What several primitives share is decoded once, and then counts as an instance.
  /** @type {Map<string, Packed[]>} */
  const sharing = new Map(all.map(({ key }) => [key, []]));
  for (const packed of all) sharing.get(packed.key)?.push(packed);
  const groups = shareOut([...sharing.values()].map(([first]) => first));
  job.helpers = groups.length > 1 ? Math.min(groups.length, job.tools.pool.size) : 0;
  /** @type {Map<GLTF.IMeshPrimitive, Map<number | undefined, Layout>>} */
  const layouts = new Map();
  const decoding = groups.map(async (group) => {
    const request = { bundle: 'draco', job: 'decode', meshes: group.map(({ encoded }) => encoded) };
    /** @type {(Decoded | null)[]} */
    const results = await job.run('runLazily', request, {});
    for (const [i, { key, owner }] of group.entries()) {
      const streams = results[i];
      if (!streams) throw damaged(`the Draco data of ${owner} cannot be decoded`);
      for (const { primitive } of sharing.get(key) ?? []) {
        /** @type {Record<string, number | undefined>} */
        const accessors = { indices: primitive.indices, ...primitive.attributes };
        layouts.set(
          primitive,
          new Map(streams.map(({ semantic, layout }) => [accessors[semantic], layout])),
        );
      }
    }
  });
  await Promise.all(decoding);
  return layouts;
}
