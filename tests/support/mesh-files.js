// Writes STL and PLY files for tests. A mesh is `{ positions, faces }`, counting from 1 as in OBJ.

export const facetsOf = ({ positions, faces }) =>
  faces.map((face) => face.map((index) => positions[index - 1]));

/** `title` is Latin-1. `colors` are the last two bytes of each facet. */
export function binaryStl(facets, { title = 'test', count = facets.length, colors = [] } = {}) {
  const bytes = Buffer.alloc(84 + 50 * facets.length);
  bytes.write(title, 'latin1');
  bytes.writeUInt32LE(count, 80);
  facets.forEach((corners, i) => {
    corners.flat().forEach((number, k) => bytes.writeFloatLE(number, 96 + 50 * i + 4 * k));
    bytes.writeUInt16LE(colors[i] ?? 0, 132 + 50 * i);
  });
  return bytes;
}

export function textStl(facets, name = 'test') {
  const lines = facets.flatMap((corners) => [
    ' facet normal 0 0 0',
    '  outer loop',
    ...corners.map((corner) => `   vertex ${corner.join(' ')}`),
    '  endloop',
    ' endfacet',
  ]);
  return [`solid ${name}`, ...lines, `endsolid ${name}`, ''].join('\n');
}

export const PLY_FORMS = ['ascii', 'binary_little_endian', 'binary_big_endian'];
const SETTERS = {
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
};
export const PLY_TYPES = Object.keys(SETTERS);

function encode([type, value], isLittleEndian) {
  const view = new DataView(new ArrayBuffer(SETTERS[type].match(/\d+/) / 8));
  view[`set${SETTERS[type]}`](0, value, isLittleEndian);
  return Buffer.from(view.buffer);
}

/**
 * An element is `{ name, properties, records, count }`. Properties are spelled as in the header,
 * and a record has a number or a list for each.
 */
export function writePly(form, elements, { comments = [], lineEnd = '\n' } = {}) {
  const header = [
    'ply',
    `format ${form} 1.0`,
    ...comments.map((comment) => `comment ${comment}`),
    ...elements.flatMap(({ name, properties, records, count = records.length }) => [
      `element ${name} ${count}`,
      ...properties.map((property) => `property ${property}`),
    ]),
    'end_header',
  ];
  const typed = (property, value) => {
    const [type, lengthType, itemType] = property.split(' ');
    if (type !== 'list') return [[type, value]];
    return [[lengthType, value.length], ...value.map((item) => [itemType, item])];
  };
  const body = elements.flatMap(({ properties, records }) =>
    records.flatMap((record) => {
      const values = properties.flatMap((property, i) => typed(property, record[i]));
      if (form === 'ascii') return Buffer.from(values.map(([, each]) => each).join(' ') + lineEnd);
      return values.map((value) => encode(value, form === 'binary_little_endian'));
    }),
  );
  return Buffer.concat([Buffer.from(header.join(lineEnd) + lineEnd), ...body]);
}

const withMore = (records, more = []) => records.map((own, i) => [...own, ...(more[i] ?? [])]);

/** `properties` and `values` are those after x, y and z. */
export const vertexElement = (positions, properties = [], values) => ({
  name: 'vertex',
  properties: ['float x', 'float y', 'float z', ...properties],
  records: withMore(positions, values),
});

/** `faces` count from 0. */
export const faceElement = (faces, properties = [], values) => ({
  name: 'face',
  properties: ['list uchar int vertex_indices', ...properties],
  records: withMore(
    faces.map((face) => [face]),
    values,
  ),
});

export const elementsOf = ({ positions, faces }) => [
  vertexElement(positions),
  faceElement(faces.map((face) => face.map((index) => index - 1))),
];
