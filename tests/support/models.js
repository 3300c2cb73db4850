// OBJ text for tests.

export const THREE_VERTICES = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
export const THREE_POSITIONS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
export const TRIANGLE = `${THREE_VERTICES}f 1 2 3\n`;
export const MAPPED_TRIANGLE = `${THREE_VERTICES}vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n`;

/** A mapped triangle of the material `paint`. */
export const paintedTriangle = (library = 'model.mtl') =>
  `mtllib ${library}\nusemtl paint\n${MAPPED_TRIANGLE}`;

/** An MTL file that defines `paint`. */
export const paint = (statements) => `newmtl paint\n${statements}\n`;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A line for each list of values. */
export const statements = (keyword, lists) =>
  lists.map((values) => `${keyword} ${values.join(' ')}\n`).join('');

export const objOf = ({ positions, faces }) => statements('v', positions) + statements('f', faces);

/** One face through all the positions. */
export const polygon = (positions) => objOf({ positions, faces: [positions.map((_, i) => i + 1)] });

/** `size` by `size` squares over whole x and y, two triangles each, in gentle waves. */
export function terrain(size) {
  const side = size + 1;
  const positions = times(side * side, (i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return [x, y, Math.round(512 * (Math.sin(x / 3) + Math.cos(y / 4))) / 1024];
  });
  const faces = times(size * size, (i) => i + Math.floor(i / size) + 1).flatMap((corner) => [
    [corner, corner + 1, corner + side + 1],
    [corner, corner + side + 1, corner + side],
  ]);
  return { positions, faces };
}

/** The open wall of a prism round the z axis, facing outwards. */
export function tube(sides) {
  const positions = times(2 * sides, (i) => {
    const angle = (2 * Math.PI * Math.floor(i / 2)) / sides;
    return [Math.cos(angle), Math.sin(angle), i % 2];
  });
  const faces = times(sides, (i) => [0, 2, 3, 1].map((k) => ((2 * i + k) % (2 * sides)) + 1));
  return { positions, faces };
}
