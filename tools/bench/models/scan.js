import { MATERIAL_LIBRARY, materialName } from './materials.js';
import { piecesOf } from './obj-writer.js';
import { shuffle } from './random.js';
import { ScanMesh } from './scan-mesh.js';

/** @import { ObjWriter, Piece } from './obj-writer.js' */
/** @import { ObjPlan, Recipe } from './catalog.js' */

/**
 * The organic surface, laid out as the recipe says.
 * @param {Recipe} recipe
 * @returns {ObjPlan}
 */
export function planScan(recipe) {
  const mesh = new ScanMesh(recipe.triangles, recipe.textureSize ? (recipe.materials ?? 1) : 1);
  if (recipe.layout === 'points') {
    const pieces = piecesOf(mesh.vertexCount, positionWriter(mesh, recipe));
    return { triangles: 0, points: mesh.vertexCount, pieces };
  }
  const pieces = recipe.layout === 'interleaved' ? interleaved(mesh) : sectioned(mesh, recipe);
  if (recipe.materials) pieces.unshift((writer) => writer.text(MATERIAL_LIBRARY).endLine());
  return { triangles: mesh.faceCount, points: 0, pieces };
}

/**
 * @param {ScanMesh} mesh
 * @param {Recipe} recipe
 * @returns {(writer: ObjWriter, vertex: number) => void}
 */
function positionWriter(mesh, { vertexColors }) {
  return (writer, vertex) => {
    const point = mesh.point(vertex);
    writer.text('v').numbers(point.position);
    if (vertexColors) writer.numbers(point.color);
    writer.endLine();
  };
}

/**
 * Maps between an element and its place in the file.
 * @param {number} count
 * @param {boolean | undefined} shuffled
 * @returns {Record<'itemAt' | 'placeOf', (index: number) => number>}
 */
function fileOrder(count, shuffled) {
  if (!shuffled) return { itemAt: (place) => place, placeOf: (item) => item };
  const { itemAt, placeOf } = shuffle(count);
  return { itemAt: (place) => itemAt[place], placeOf: (item) => placeOf[item] };
}

/**
 * All `v`, then `vt`, `vn` and `f`.
 * @param {ScanMesh} mesh
 * @param {Recipe} recipe
 * @returns {Piece[]}
 */
function sectioned(mesh, recipe) {
  const { positionsOnly, materials, textureSize } = recipe;
  const vertices = fileOrder(mesh.vertexCount, recipe.shuffledVertices);
  const uvs = fileOrder(mesh.uvCount, recipe.shuffledVertices);
  const faces = fileOrder(mesh.faceCount, recipe.shuffledFaces);
  const writePosition = positionWriter(mesh, recipe);

  /** @type {(writer: ObjWriter, face: number) => void} */
  function writeFace(writer, face) {
    const chart = mesh.chartOf('firstFace', face);
    if (materials && !textureSize)
      writer.text(`usemtl ${materialName(face % materials)}`).endLine();
    else if (textureSize && face === chart.firstFace) {
      const texture = mesh.textureOf(chart);
      if (face === 0 || texture !== mesh.textureOf(mesh.charts[chart.index - 1]))
        writer.text(`usemtl ${materialName(texture)}`).endLine();
    }
    writer.text('f');
    const corners = mesh.cornerUvs(chart, face);
    for (let corner = 0; corner < 3; corner++) {
      const vertex = vertices.placeOf(mesh.vertexOf(chart, corners[corner])) + 1;
      if (positionsOnly) writer.corner(vertex, 0, 0);
      else writer.corner(vertex, uvs.placeOf(corners[corner]) + 1, vertex);
    }
    writer.endLine();
  }

  return [
    ...piecesOf(mesh.vertexCount, (writer, place) => writePosition(writer, vertices.itemAt(place))),
    ...piecesOf(positionsOnly ? 0 : mesh.uvCount, (writer, place) =>
      writer
        .text('vt')
        .numbers(mesh.uv(uvs.itemAt(place)))
        .endLine(),
    ),
    ...piecesOf(positionsOnly ? 0 : mesh.vertexCount, (writer, place) =>
      writer
        .text('vn')
        .numbers(mesh.point(vertices.itemAt(place)).normal)
        .endLine(),
    ),
    ...piecesOf(mesh.faceCount, (writer, place) => writeFace(writer, faces.itemAt(place))),
  ];
}

/**
 * As a streaming exporter writes: each vertex just before the first face that needs it, cited by
 * negative indices.
 * @param {ScanMesh} mesh
 * @returns {Piece[]}
 */
function interleaved(mesh) {
  return mesh.charts.map((chart) => (writer) => {
    const endFace = chart.firstFace + 2 * chart.columns * chart.rows;
    let nextUv = chart.firstUv;
    for (let face = chart.firstFace; face < endFace; face++) {
      const corners = mesh.cornerUvs(chart, face);
      for (const lastNeeded = Math.max(...corners); nextUv <= lastNeeded; nextUv++) {
        const point = mesh.point(mesh.vertexOf(chart, nextUv));
        writer.text('v').numbers(point.position).endLine();
        writer.text('vt').numbers(mesh.uv(nextUv)).endLine();
        writer.text('vn').numbers(point.normal).endLine();
      }
      writer.text('f');
      for (const uv of corners) writer.corner(uv - nextUv, uv - nextUv, uv - nextUv);
      writer.endLine();
    }
  });
}
