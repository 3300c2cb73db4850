// Decides which accessors each primitive is built from, and refuses what would not fit in memory.
import { LIMITS, sizeText } from '../limits.js';
import { Decompression } from './decompression.js';
import { damaged, Fault, GLTF_LIMITS } from './faults.js';
import { cornerCount, TRIANGLES } from './modes.js';

/** @import { Accessor, Primitive } from '@gltf-transform/core' */
/** @import { Job } from '../geometry.js' */
/** @import { Asset } from './document.js' */
/** @import { Storage } from './storage.js' */
/** @import { Tree } from './tree.js' */
/** @import { Finish, Geometry, Layout, Shape } from './types.js' */

/** As in pl_attribute of src/formats/gltf_mesh.h. */
export const [POSITION, NORMAL, UV, COLOR] = [0, 1, 2, 3];
/** In a chunk, by attribute; a position always has a normal. */
const VERTEX_BYTES = [16, 0, 8, 4];
const INDEX_BYTES = 2;

/** @param {Geometry} geometry @param {number} attribute */
export const layoutOf = ({ layers }, attribute) =>
  layers.find((layer) => layer.attribute === attribute)?.layout;

/** @param {Pick<Geometry, 'indices' | 'vertexCount'>} geometry */
export const indexCountOf = ({ indices, vertexCount }) => indices?.count ?? vertexCount;

/**
 * @param {Primitive} primitive
 * @param {Shape} shape
 * @param {number | undefined} uvSet
 * @param {(accessor: Accessor) => Promise<Layout>} layOut
 */
async function gather(primitive, { weights, pose }, uvSet, layOut) {
  const semantics = [
    'POSITION',
    primitive.getMode() >= TRIANGLES ? 'NORMAL' : '',
    `TEXCOORD_${uvSet}`,
    'COLOR_0',
  ];
  const sources = [
    { source: primitive, weight: 1 },
    ...primitive.listTargets().map((source, i) => ({ source, weight: weights[i] })),
  ].filter(({ weight }) => weight);
  const layers = semantics.flatMap((semantic, attribute) =>
    (primitive.getAttribute(semantic) ? sources : []).flatMap(({ source, weight }) => {
      const accessor = source.getAttribute(semantic);
      return accessor ? layOut(accessor).then((layout) => ({ attribute, weight, layout })) : [];
    }),
  );
  const influences = [];
  for (let set = 0; pose; set++) {
    const [joints, shares] = ['JOINTS', 'WEIGHTS'].map((name) =>
      primitive.getAttribute(`${name}_${set}`),
    );
    if (!joints || !shares) break;
    influences.push(layOut(joints), layOut(shares));
  }
  const indices = primitive.getIndices();
  return Promise.all([
    Promise.all(layers),
    Promise.all(influences),
    indices ? layOut(indices) : undefined,
  ]);
}

/** About what one copy takes in chunks. @param {Geometry} geometry */
function bytesOf(geometry) {
  const corners = cornerCount(geometry.mode, indexCountOf(geometry));
  const isFlat = geometry.mode >= TRIANGLES && !layoutOf(geometry, NORMAL);
  const each = VERTEX_BYTES.reduce((sum, bytes, i) => sum + (layoutOf(geometry, i) ? bytes : 0), 0);
  return (
    corners * INDEX_BYTES + each * (isFlat ? corners : Math.min(corners, geometry.vertexCount))
  );
}

/** @param {{ geometry: Geometry, copies: number }[]} uses */
function checkSize(uses) {
  const seen = new Set();
  let [total, copied] = [0, 0];
  for (const { geometry, copies } of uses) {
    const [bytes, data] = [bytesOf(geometry), geometry.indices ?? layoutOf(geometry, POSITION)];
    total += bytes * copies;
    copied += bytes * (seen.has(data) ? copies : copies - 1);
    seen.add(data);
  }
  if (copied > GLTF_LIMITS.copiedBytes)
    throw new Fault('too-many-instances', `${sizeText(GLTF_LIMITS.copiedBytes)} of geometry`);
  if (total > LIMITS.geometryBytes)
    throw new Fault('too-large', `${sizeText(LIMITS.geometryBytes)} of geometry in memory`);
}

/**
 * @param {{ asset: Asset, storage: Storage, tree: Tree, job: Job }} reading
 * @param {Finish} finish
 * @returns {Promise<Geometry[]>}
 */
export async function listGeometries({ asset, storage, tree, job }, finish) {
  const shapes = await tree.listShapes();
  const decompression = await Decompression.of(asset, storage, job, shapes);

  /** @type {(shape: Shape, primitive: Primitive) => Promise<Geometry>} */
  const describe = async (shape, primitive) => {
    const { uvSet, ...look } = finish(primitive.getMaterial(), primitive);
    const layOut = async (/** @type {Accessor} */ accessor) =>
      decompression.layoutOf(primitive, accessor) ?? storage.accessor(asset.indexOf(accessor));
    const [layers, influences, indices] = await gather(primitive, shape, uvSet, layOut);
    const { count: vertexCount, width } = layers[0].layout;
    const fault = (/** @type {string} */ what) =>
      damaged(
        `meshes[${asset.indexOf(shape.mesh)}].primitives[${asset.indexOf(primitive)}] has ${what}`,
      );
    if (width !== 3) throw fault('positions that are not VEC3');
    if (indices && indices.width !== 1) throw fault('indices that are not SCALAR');
    if (
      [...layers.map(({ layout }) => layout), ...influences].some(
        ({ count }) => count < vertexCount,
      )
    )
      throw fault('an attribute with fewer items than there are positions');
    const placements = new Float64Array();
    return {
      mode: primitive.getMode(),
      vertexCount,
      indices,
      layers,
      influences,
      pose: shape.pose,
      placements,
      ...look,
    };
  };
  const listing = shapes.flatMap((shape) =>
    shape.mesh
      .listPrimitives()
      .filter((primitive) => primitive.getAttribute('POSITION'))
      .map(async (primitive) => ({
        shape,
        copies: shape.copies,
        geometry: await describe(shape, primitive),
      })),
  );
  const uses = await Promise.all(listing);
  checkSize(uses);

  const placing = shapes.map(
    async (shape) => /** @type {const} */ ([shape, await tree.placementsOf(shape)]),
  );
  const placements = new Map(await Promise.all(placing));
  return uses.map(({ shape, geometry }) =>
    Object.assign(geometry, { placements: placements.get(shape) }),
  );
}
