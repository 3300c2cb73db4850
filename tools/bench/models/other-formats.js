// The scan's surface as STL, PLY and GLB.
import { piecesOf } from './obj-writer.js';
import { ScanMesh } from './scan-mesh.js';

/** @import { ObjPlan, Recipe } from './catalog.js' */
/** @import { ObjWriter, Piece } from './obj-writer.js' */

/** @param {string} text @returns {Piece} */
const lineOf = (text) => (writer) => writer.text(text).endLine();

/** @param {ScanMesh} mesh @param {(writer: ObjWriter, vertices: number[]) => void} write */
const facePieces = (mesh, write) =>
  piecesOf(mesh.faceCount, (writer, face) => {
    const chart = mesh.chartOf('firstFace', face);
    const [a, b, c] = mesh.cornerUvs(chart, face);
    write(writer, [mesh.vertexOf(chart, a), mesh.vertexOf(chart, b), mesh.vertexOf(chart, c)]);
  });

/** @param {number[][]} corners */
function normalOf([a, b, c]) {
  const [x, y, z] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const [u, v, w] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const [i, j, k] = [y * w - z * v, z * u - x * w, x * v - y * u];
  const length = Math.sqrt(i * i + j * j + k * k);
  return [i / length, j / length, k / length];
}

/** @param {ObjWriter} writer @param {number[][]} corners */
function writeTextFacet(writer, corners) {
  writer.text('  facet normal').exponents(normalOf(corners)).endLine();
  writer.text('    outer loop').endLine();
  for (const corner of corners) writer.text('      vertex').exponents(corner).endLine();
  writer.text('    endloop').endLine();
  writer.text('  endfacet').endLine();
}

/** @param {ObjWriter} writer @param {number[][]} corners */
function writeBinaryFacet(writer, corners) {
  writer.floats(normalOf(corners));
  for (const corner of corners) writer.floats(corner);
  writer.text('\0\0').endRecord();
}

/** @param {ScanMesh} mesh @param {Recipe} recipe @returns {Piece[]} */
function stl(mesh, { binary }) {
  const write = binary ? writeBinaryFacet : writeTextFacet;
  // A chart at a time, so that each of its points is worked out once.
  /** @type {Piece[]} */
  const charts = mesh.charts.map((chart) => (writer) => {
    const { firstUv, firstFace, columns, rows } = chart;
    const points = Array.from({ length: (columns + 1) * (rows + 1) }, (_, i) => {
      const { position } = mesh.point(mesh.vertexOf(chart, firstUv + i));
      return [position[0], position[1], position[2]];
    });
    for (let face = firstFace; face < firstFace + 2 * columns * rows; face++) {
      const uvs = mesh.cornerUvs(chart, face);
      write(writer, [points[uvs[0] - firstUv], points[uvs[1] - firstUv], points[uvs[2] - firstUv]]);
    }
  });
  if (!binary) return [lineOf('solid scan'), ...charts, lineOf('endsolid scan')];
  return [(writer) => writer.text('scan'.padEnd(80)).words([mesh.faceCount]), ...charts];
}

/** Positions and faces, or a cloud with colours. @param {ScanMesh} mesh @param {Recipe} recipe */
function ply(mesh, { binary, layout }) {
  const isCloud = layout === 'points';
  const header = [
    'ply',
    `format ${binary ? 'binary_little_endian' : 'ascii'} 1.0`,
    `element vertex ${mesh.vertexCount}`,
    ...['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    ...(isCloud
      ? ['red', 'green', 'blue'].map((channel) => `property uchar ${channel}`)
      : [`element face ${mesh.faceCount}`, 'property list uchar int vertex_indices']),
    'end_header',
  ];
  const vertices = piecesOf(mesh.vertexCount, (writer, vertex) => {
    const { position, color } = mesh.point(vertex);
    const levels = isCloud ? [255 * color[0], 255 * color[1], 255 * color[2]].map(Math.round) : [];
    if (binary) writer.floats(position).octets(levels).endRecord();
    else writer.numbers(position, false).integers(levels).endLine();
  });
  const faces = facePieces(mesh, (writer, corners) => {
    if (binary) writer.octets([3]).words(corners).endRecord();
    else writer.text('3').integers(corners).endLine();
  });
  return [lineOf(header.join('\n')), ...vertices, ...(isCloud ? [] : faces)];
}

/** @param {ScanMesh} mesh */
function boundsOf(mesh) {
  const [min, max] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
    mesh.point(vertex).position.forEach((value, axis) => {
      min[axis] = Math.min(min[axis], Math.fround(value));
      max[axis] = Math.max(max[axis], Math.fround(value));
    });
  }
  return { min, max };
}

/** One primitive with positions, normals and 32-bit indices. @param {ScanMesh} mesh */
function glb(mesh) {
  const [FLOAT, UNSIGNED_INT] = [5126, 5125];
  const [vectorBytes, indexBytes] = [12 * mesh.vertexCount, 12 * mesh.faceCount];
  const byteLength = 2 * vectorBytes + indexBytes;
  const vectors = { componentType: FLOAT, type: 'VEC3', count: mesh.vertexCount };
  /** @type {Piece} */
  const head = (writer) => {
    const json = JSON.stringify({
      asset: { version: '2.0' },
      scene: 0,
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [
        { primitives: [{ attributes: { POSITION: 0, NORMAL: 1 }, indices: 2, material: 0 }] },
      ],
      materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.6 } }],
      accessors: [
        { ...vectors, bufferView: 0, ...boundsOf(mesh) },
        { ...vectors, bufferView: 1 },
        { componentType: UNSIGNED_INT, type: 'SCALAR', count: 3 * mesh.faceCount, bufferView: 2 },
      ],
      bufferViews: [vectorBytes, vectorBytes, indexBytes].map((size, view) => ({
        buffer: 0,
        byteOffset: view * vectorBytes,
        byteLength: size,
      })),
      buffers: [{ byteLength }],
    });
    const padded = json.padEnd(4 * Math.ceil(json.length / 4));
    writer.text('glTF').words([2, 28 + padded.length + byteLength, padded.length]);
    writer.text(`JSON${padded}`).words([byteLength]).text('BIN\0');
  };
  const attributes = /** @type {const} */ (['position', 'normal']).flatMap((name) =>
    piecesOf(mesh.vertexCount, (writer, at) => writer.floats(mesh.point(at)[name]).endRecord()),
  );
  const faces = facePieces(mesh, (writer, corners) => writer.words(corners).endRecord());
  return [head, ...attributes, ...faces];
}

/** @param {Recipe} recipe @param {NonNullable<Recipe['format']>} format @returns {ObjPlan} */
export function planOtherFormat(recipe, format) {
  const mesh = new ScanMesh(recipe.triangles, 1);
  const pieces = { stl, ply, glb }[format](mesh, recipe);
  return recipe.layout === 'points'
    ? { triangles: 0, points: mesh.vertexCount, pieces }
    : { triangles: mesh.faceCount, points: 0, pieces };
}
