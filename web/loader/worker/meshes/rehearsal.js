// Gets the toolkit ready before a model comes. A binary file is read in little more time than it
// takes to fetch the toolkit, start it in each helper, and have the browser optimise its code.
import { warmHelpers } from '../warming.js';
import { pieceJob } from './pieces.js';

/** @import { Tools } from '../service.js' */

const SIDE = 64;

/** A bumpy grid in each of the four forms. */
function samples() {
  const vertices = Array.from({ length: SIDE * SIDE }, (_, i) => [
    (i % SIDE) + 0.5,
    Math.floor(i / SIDE) + 0.5,
    (i % 3) / 8 + 0.5,
  ]);
  const faces = vertices.slice(SIDE + 1).flatMap((_, i) => [
    [i, i + 1, i + SIDE + 1],
    [i, i + SIDE + 1, i + SIDE],
  ]);
  const lines = vertices.map((vertex) => `${vertex.join(' ')}\n`);
  const loopOf = (/** @type {number[]} */ face) => face.map((i) => `vertex ${lines[i]}`).join('');
  const facets = faces.map((face) => `facet normal 0 0 1\n${loopOf(face)}endfacet\n`);
  const header = (/** @type {string} */ form) =>
    `ply\nformat ${form} 1.0\nelement vertex ${vertices.length}\n` +
    `property float x\nproperty float y\nproperty float z\nelement face ${faces.length}\n` +
    'property list int int vertex_indices\nend_header\n';

  const stl = new DataView(new ArrayBuffer(84 + 50 * faces.length));
  stl.setUint32(80, faces.length, true);
  faces.forEach((face, i) =>
    face
      .flatMap((corner) => vertices[corner])
      .forEach((number, k) => stl.setFloat32(96 + 50 * i + 4 * k, number, true)),
  );
  const lists = faces.map((face) => [3, ...face]);
  return [
    [stl],
    [
      header('binary_little_endian'),
      Float32Array.from(vertices.flat()),
      Int32Array.from(lists.flat()),
    ],
    [`solid\n${facets.join('')}endsolid\n`],
    [header('ascii'), lines.join(''), lists.map((list) => list.join(' ')).join('\n')],
  ].map((parts) => new Blob(parts));
}

/** @type {Promise<void> | undefined} */
let rehearsed;

/** @param {Tools} tools @param {(path: string, blob: Blob) => Promise<unknown>} open */
export async function prepare({ toolkit, pool }, open) {
  const rehearse = async () => {
    for (const blob of samples()) await open('sample.stl', blob);
  };
  const { module } = await toolkit.getBuild();
  const job = pieceJob(module, 'probe_stl_facets', {});
  await Promise.all([warmHelpers(pool, job), (rehearsed ??= rehearse())]);
}
