// Has the Draco primitives that are shown decoded, by several helpers if they are worth it.
import { damaged } from './faults.js';

/** @import { Accessor, Primitive } from '@gltf-transform/core' */
/** @import { Job } from '../geometry.js' */
/** @import { Decoded, Encoded } from '../lazy/draco.js' */
/** @import { Asset } from './document.js' */
/** @import { Storage } from './storage.js' */
/** @import { Layout, Shape } from './types.js' */

/** About 50,000 triangles. */
const BYTES_PER_JOB = 1 << 17;

export class Decompression {
  /** @type {Map<Primitive, Map<Accessor | null, Layout>>} */
  #layouts = new Map();

  /** @param {Asset} asset @param {Storage} storage @param {Job} job @param {Shape[]} shapes */
  static async of(asset, storage, job, shapes) {
    const { accessors = [], meshes = [] } = asset.json;
    /** @type {{ primitive: Primitive, owner: string, encoded: Encoded }[][]} */
    const groups = [];
    let room = 0;
    for (const mesh of new Set(shapes.map((shape) => shape.mesh))) {
      const index = asset.indexOf(mesh);
      for (const [number, primitive] of mesh.listPrimitives().entries()) {
        const { extensions, attributes = {} } = meshes[index].primitives[number];
        /** @type {any} */
        const draco = extensions?.KHR_draco_mesh_compression;
        if (!draco) continue;
        const span = await storage.view(draco.bufferView);
        const wanted = Object.keys(draco.attributes)
          .filter((semantic) => Object.hasOwn(attributes, semantic))
          .map((semantic) => {
            const { componentType: type, normalized = false } = accessors[attributes[semantic]];
            return { semantic, id: draco.attributes[semantic], type, normalized };
          });
        if (room <= 0) [room, groups[groups.length]] = [BYTES_PER_JOB, []];
        room -= span.size;
        const owner = `meshes[${index}].primitives[${number}]`;
        groups.at(-1)?.push({ primitive, owner, encoded: { span, wanted } });
      }
    }

    const decompression = new Decompression();
    job.helpers = groups.length > 1 ? Math.min(groups.length, job.tools.pool.size) : 0;
    const decoding = groups.map(async (group) => {
      const request = {
        bundle: 'draco',
        job: 'decode',
        meshes: group.map(({ encoded }) => encoded),
      };
      /** @type {(Decoded | null)[]} */
      const results = await job.run('runLazily', request, {});
      group.forEach(({ primitive, owner }, i) => {
        if (!results[i]) throw damaged(`the Draco data of ${owner} cannot be decoded`);
        decompression.#take(primitive, results[i]);
      });
    });
    await Promise.all(decoding);
    return decompression;
  }

  /** @param {Primitive} primitive @param {Decoded} decoded */
  #take(primitive, decoded) {
    const accessorOf = (/** @type {string} */ semantic) =>
      semantic === 'indices' ? primitive.getIndices() : primitive.getAttribute(semantic);
    this.#layouts.set(
      primitive,
      new Map(decoded.map(({ semantic, layout }) => [accessorOf(semantic), layout])),
    );
  }

  /** Nothing for an accessor that is stored as it is. @param {Primitive} primitive @param {Accessor} accessor */
  layoutOf(primitive, accessor) {
    return this.#layouts.get(primitive)?.get(accessor);
  }
}
