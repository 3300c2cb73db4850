// OBJ text for solids whose measures are known. Indices are relative, so they can be joined.

const BOX_FACES = {
  left: [0, 4, 6, 2],
  right: [1, 3, 7, 5],
  bottom: [0, 1, 5, 4],
  top: [2, 6, 7, 3],
  back: [0, 2, 3, 1],
  front: [4, 5, 7, 6],
};

/** `without` and `flipped` name faces, as seen from +Z with Y up. */
export function box(low, high, { insideOut = false, without = [], flipped = [] } = {}) {
  const corners = Array.from({ length: 8 }, (_, corner) =>
    low.map((value, axis) => ((corner >> axis) & 1 ? high[axis] : value)),
  );
  const faces = Object.entries(BOX_FACES)
    .filter(([name]) => !without.includes(name))
    .map(([name, face]) => (insideOut !== flipped.includes(name) ? [...face].reverse() : face));
  return [
    ...corners.map((corner) => `v ${corner.join(' ')}\n`),
    ...faces.map((face) => `f ${face.map((corner) => corner - 8).join(' ')}\n`),
  ].join('');
}

/** About the Z axis, of 2 × `steps`² triangles. */
export function torus(radius, tube, steps) {
  const lines = [];
  const index = (i, j) => (i % steps) * steps + (j % steps) - steps * steps;
  for (let at = 0; at < steps * steps; at++) {
    const [u, v] = [Math.floor(at / steps), at % steps].map((step) => (2 * Math.PI * step) / steps);
    const out = radius + tube * Math.cos(v);
    const position = [out * Math.cos(u), out * Math.sin(u), tube * Math.sin(v)];
    lines.push(`v ${position.map((value) => value.toFixed(6)).join(' ')}`);
  }
  for (let at = 0; at < steps * steps; at++) {
    const [i, j] = [Math.floor(at / steps), at % steps];
    lines.push(`f ${index(i, j)} ${index(i + 1, j)} ${index(i + 1, j + 1)} ${index(i, j + 1)}`);
  }
  return `${lines.join('\n')}\n`;
}
