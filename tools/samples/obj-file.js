// Writes a sample as an OBJ file with its MTL library.

/** @typedef {number[]} Point */
/** @typedef {Record<string, string | Uint8Array>} Files By name. */

/** @param {number[]} numbers */
export const spell = (numbers) => numbers.map((number) => Number(number.toFixed(5))).join(' ');

/** The three levels of `#rrggbb`. @param {string} color */
export const levelsOf = (color) =>
  [1, 3, 5].map((at) => Number((parseInt(color.slice(at, at + 2), 16) / 255).toFixed(3)));

/** A box's faces, by the bits of their corners, with the axes that their UVs follow. */
const BOX_FACES = [
  { corners: [0, 4, 6, 2], axes: [2, 1] },
  { corners: [5, 1, 3, 7], axes: [2, 1] },
  { corners: [0, 1, 5, 4], axes: [0, 2] },
  { corners: [6, 7, 3, 2], axes: [0, 2] },
  { corners: [1, 0, 2, 3], axes: [0, 1] },
  { corners: [4, 5, 7, 6], axes: [0, 1] },
];

export class ObjFile {
  #name;
  /** @type {string[]} */
  #lines;
  /** @type {string[]} */
  #library = [];
  /** @type {Record<'v' | 'vt', Map<string, number>>} */
  #numbers = { v: new Map(), vt: new Map() };
  #material = '';

  /** @param {string} name @param {string} about */
  constructor(name, about) {
    this.#name = name;
    this.#lines = about.split('\n').map((line) => `# ${line}`);
  }

  /** @param {string} line */
  write(line) {
    this.#lines.push(line);
  }

  /** @param {string} name @param {string} color @param {Record<string, string | number>} [more] */
  define(name, color, more = {}) {
    if (!this.#library.length) this.write(`mtllib ${this.#name}.mtl`);
    const statements = Object.entries({ Kd: spell(levelsOf(color)), ...more });
    this.#library.push(`newmtl ${name}`, ...statements.map((each) => each.join(' ')));
  }

  /** @param {string} material */
  use(material) {
    if (material !== this.#material) this.write(`usemtl ${material}`);
    this.#material = material;
  }

  /** The index of a position or a UV, which is written when first cited. @param {Point} values @param {'v' | 'vt'} [kind] */
  cite(values, kind = 'v') {
    const [text, numbers] = [spell(values), this.#numbers[kind]];
    if (!numbers.has(text)) {
      numbers.set(text, numbers.size + 1);
      this.write(`${kind} ${text}`);
    }
    return numbers.get(text);
  }

  /** @param {Point[]} points @param {(point: Point) => Point} [uvOf] */
  face(points, uvOf) {
    const corners = points.map((point) =>
      uvOf ? `${this.cite(point)}/${this.cite(uvOf(point), 'vt')}` : this.cite(point),
    );
    this.write(`f ${[...new Set(corners)].join(' ')}`);
  }

  /** @param {string} material @param {Point} low @param {Point} high @param {number} [tile] The size of its texture. */
  box(material, low, high, tile) {
    this.use(material);
    const cornerAt = (/** @type {number} */ bits) =>
      low.map((least, axis) => ((bits >> axis) & 1 ? high[axis] : least));
    for (const { corners, axes } of BOX_FACES)
      this.face(
        corners.map(cornerAt),
        tile ? (point) => axes.map((axis) => point[axis] / tile) : undefined,
      );
  }

  /** @param {string} material @param {Point} foot @param {Point[]} profile See `lathe`. */
  turn(material, foot, profile, slices = 16) {
    this.use(material);
    for (const quad of lathe(profile, slices))
      this.face(quad.map((point) => point.map((each, axis) => round(each + foot[axis]))));
  }

  /** @returns {Files} */
  get files() {
    const files = { [`${this.#name}.obj`]: `${this.#lines.join('\n')}\n` };
    if (this.#library.length) files[`${this.#name}.mtl`] = `${this.#library.join('\n')}\n`;
    return files;
  }
}

/** To a thousandth, which keeps the files small. @param {number} number */
export const round = (number) => Math.round(number * 1000) / 1000;

/**
 * The quads of a profile turned about Y.
 * @param {Point[]} profile Radius and height, from the bottom up.
 * @param {number} slices
 */
export function lathe(profile, slices) {
  /** @type {(ring: number, slice: number) => Point} */
  const pointAt = (ring, slice) => {
    const [[radius, height], angle] = [profile[ring], (2 * Math.PI * (slice % slices)) / slices];
    return [radius * Math.sin(angle), height, radius * Math.cos(angle)];
  };
  return profile
    .slice(1)
    .flatMap((_, ring) =>
      Array.from({ length: slices }, (_, slice) => [
        pointAt(ring, slice),
        pointAt(ring, slice + 1),
        pointAt(ring + 1, slice + 1),
        pointAt(ring + 1, slice),
      ]),
    );
}
