// Gets ready before a model comes. A GLB is read in less time than it takes to fetch this code, start
// it in each helper, and have the browser optimise it.
import { warmHelpers } from '../warming.js';
import { buildJob } from './batches.js';

/** @import { Tools } from '../service.js' */

const SIDE = 96;
const ROUNDS = 3;

/** A grid with normals and UVs, as a GLB. */
function sample() {
  const count = SIDE * SIDE;
  const vertices = Float32Array.from(
    { length: 3 * count },
    (_, i) => [(i / 3) % SIDE, Math.floor(i / 3 / SIDE), 1][i % 3],
  );
  const square = [0, 1, SIDE, 1, SIDE + 1, SIDE];
  const indices = Uint32Array.from(
    { length: 6 * (count - SIDE - 1) },
    (_, i) => Math.floor(i / 6) + square[i % 6],
  );
  const json = JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{}],
    bufferViews: [
      { buffer: 0, byteLength: vertices.byteLength },
      { buffer: 0, byteOffset: vertices.byteLength, byteLength: indices.byteLength },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count },
      { bufferView: 0, componentType: 5126, type: 'VEC2', count },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: indices.length },
    ],
    materials: [{}],
    meshes: [
      {
        primitives: [
          { attributes: { POSITION: 0, NORMAL: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 },
        ],
      },
    ],
    nodes: [{ mesh: 0 }],
  });
  const size = vertices.byteLength + indices.byteLength;
  const words = (/** @type {number[]} */ ...values) => Uint32Array.from(values);
  return new Blob([
    'glTF',
    words(2, 0, json.length),
    'JSON',
    json,
    words(size),
    'BIN\0',
    vertices,
    indices,
  ]);
}

/** @type {Promise<void> | undefined} */
let rehearsed;

/** @param {Tools} tools @param {(path: string, blob: Blob) => Promise<unknown>} open */
export async function prepare({ toolkit, pool }, open) {
  const rehearse = async () => {
    const blob = sample();
    for (let round = 0; round < ROUNDS; round++) await open('sample.glb', blob);
  };
  const { module } = await toolkit.getBuild();
  const job = buildJob(module, { stretches: [], hasUvs: false, hasColors: false, work: 0 });
  await Promise.all([warmHelpers(pool, job), (rehearsed ??= rehearse())]);
}
