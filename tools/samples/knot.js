// A trefoil knot with a colour at each vertex.
import { ObjFile, round } from './obj-file.js';
import { rainbow } from './palette.js';

/** @import { Point } from './obj-file.js' */

const [RINGS, SIDES, THICKNESS] = [120, 20, 0.5];

/** @param {Point} a */
const unit = (a) => a.map((each) => each / Math.hypot(...a));
/** @type {(a: Point, b: Point) => Point} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** @param {number} ring */
function middleOf(ring) {
  const angle = (2 * Math.PI * ring) / RINGS;
  const [sin, cos] = [Math.sin, Math.cos];
  return [sin(angle) + 2 * sin(2 * angle), cos(angle) - 2 * cos(2 * angle), 1.1 * sin(3 * angle)];
}

/** Its position and colour. @param {number} ring @param {number} side */
function vertexAt(ring, side) {
  const [before, middle, after] = [ring - 0.01, ring, ring + 0.01].map(middleOf);
  const ahead = unit(after.map((each, axis) => each - before[axis]));
  const across = unit(cross(ahead, [0, 0, 1]));
  const [up, angle] = [cross(ahead, across), (2 * Math.PI * side) / SIDES];
  const position = middle.map(
    (each, axis) =>
      each + THICKNESS * (across[axis] * Math.cos(angle) + up[axis] * Math.sin(angle)),
  );
  const color = rainbow(ring / RINGS + 0.04 * Math.sin(angle), 0.22);
  return [...position.map(round), ...color.map((level) => Number(level.toFixed(2)))];
}

export function knot() {
  const obj = new ObjFile('knot', 'A trefoil knot. Each vertex is x y z r g b.');
  /** @type {(ring: number, side: number) => Point} */
  const at = (ring, side) => vertexAt(ring % RINGS, side % SIDES);
  for (let ring = 0; ring < RINGS; ring++)
    for (let side = 0; side < SIDES; side++)
      obj.face([at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)]);
  return obj.files;
}
