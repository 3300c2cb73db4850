// Binary PLY, with coordinates as doubles.
import { LINES, POINTS, TRIANGLES } from './exporting.js';
import { hasColors, writeAsOneMesh } from './plain.js';

/** @param {string} type @param {string} names */
const properties = (type, names) => names.split(' ').map((name) => `property ${type} ${name}`);

/** @param {import('./exporting.js').Exporting} exporting */
export async function writePly(exporting) {
  const { counts, has, warnings } = exporting;
  const layout = { normals: counts[TRIANGLES] > 0, uvs: has.uvs, colors: hasColors(exporting) };
  /** @type {Blob[][]} */
  const [vertices, faces, edges] = [[], [], []];
  let vertexCount = 0;
  await writeAsOneMesh(exporting, layout, (spans) => {
    const elements = (/** @type {number} */ wanted) =>
      new Blob(spans.flatMap(({ primitive, more }) => (primitive === wanted ? more : [])));
    vertices.push(new Blob(spans.map(({ bytes }) => bytes)));
    faces.push(elements(TRIANGLES));
    edges.push(elements(LINES));
    for (const span of spans) vertexCount += span.vertices;
  });
  if (counts[POINTS] && counts[LINES] + counts[TRIANGLES]) warnings.add('points-loose');

  const header = [
    'ply',
    'format binary_little_endian 1.0',
    'comment From Plinth',
    `element vertex ${vertexCount}`,
    properties('double', 'x y z'),
    layout.normals ? properties('float', 'nx ny nz') : [],
    layout.uvs ? properties('float', 's t') : [],
    layout.colors ? properties('uchar', 'red green blue alpha') : [],
    counts[TRIANGLES]
      ? [`element face ${counts[TRIANGLES]}`, 'property list uchar int vertex_indices']
      : [],
    counts[LINES] ? [`element edge ${counts[LINES]}`, ...properties('int', 'vertex1 vertex2')] : [],
    'end_header\n',
  ];
  return [header.flat().join('\n'), ...vertices, ...faces, ...edges];
}
