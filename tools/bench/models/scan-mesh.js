import { SurfacePoint } from './organic-shape.js';
import { random, shuffle } from './random.js';

const CUBE_SIDES = 6;
/** Column and row offsets of a cell's six corners, for each of its two diagonals. */
const CELL_SPLITS = [
  [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1],
  [0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1],
];

/**
 * @typedef {object} Chart A rectangle of cells that has its own place in a texture.
 * @property {number} index
 * @property {number} side Of the cube.
 * @property {number} left
 * @property {number} bottom
 * @property {number} columns
 * @property {number} rows
 * @property {number} firstUv
 * @property {number} firstFace
 */

/**
 * A gridded cube, blown up onto the organic shape and cut into texture charts. Every element is
 * computed from its index, so no thread holds the mesh.
 */
export class ScanMesh {
  /** @type {Chart[]} */
  charts = [];
  uvCount = 0;
  faceCount = 0;
  #point = new SurfacePoint();
  #uv = new Float64Array(2);
  #cornerUvs = new Int32Array(3);
  #cells;
  #capSize;
  #textureCount;

  /**
   * @param {number} triangles The count is rounded to what the grid allows.
   * @param {number} textureCount
   */
  constructor(triangles, textureCount) {
    const cells = Math.round(Math.sqrt(triangles / (2 * CUBE_SIDES)));
    this.#cells = cells;
    this.#capSize = (cells + 1) ** 2;
    this.#textureCount = textureCount;
    this.vertexCount = CUBE_SIDES * cells ** 2 + 2;

    const across = Math.round(Math.sqrt(cells) / 2.5);
    const border = (/** @type {number} */ step) => Math.floor((step * cells) / across);
    // An atlas packer lists charts in an order that has nothing to do with where they lie.
    shuffle(CUBE_SIDES * across ** 2).itemAt.forEach((tile, index) => {
      const side = Math.floor(tile / across ** 2);
      const [column, row] = [tile % across, Math.floor(tile / across) % across];
      const [left, bottom] = [border(column), border(row)];
      const [columns, rows] = [border(column + 1) - left, border(row + 1) - bottom];
      const { uvCount: firstUv, faceCount: firstFace } = this;
      this.charts.push({ index, side, left, bottom, columns, rows, firstUv, firstFace });
      this.uvCount += (columns + 1) * (rows + 1);
      this.faceCount += 2 * columns * rows;
    });
  }

  /**
   * Vertices run through the bottom of the cube, then its top, then ring by ring up its walls.
   * @param {number} vertex
   */
  point(vertex) {
    const cells = this.#cells;
    if (vertex < 2 * this.#capSize) {
      const inCap = vertex % this.#capSize;
      const y = vertex < this.#capSize ? 0 : cells;
      return this.#aim(vertex, inCap % (cells + 1), y, Math.floor(inCap / (cells + 1)));
    }
    const inWalls = vertex - 2 * this.#capSize;
    const y = 1 + Math.floor(inWalls / (4 * cells));
    const step = inWalls % cells;
    const wall = Math.floor(inWalls / cells) % 4;
    if (wall === 0) return this.#aim(vertex, step, y, 0);
    if (wall === 1) return this.#aim(vertex, cells, y, step);
    if (wall === 2) return this.#aim(vertex, cells - step, y, cells);
    return this.#aim(vertex, 0, y, cells - step);
  }

  /**
   * The vertex under a texture coordinate. Along a seam, several share one.
   * @param {Chart} chart
   * @param {number} uv
   */
  vertexOf(chart, uv) {
    const u = chart.left + ((uv - chart.firstUv) % (chart.columns + 1));
    const v = chart.bottom + Math.floor((uv - chart.firstUv) / (chart.columns + 1));
    // Swapping the axes on the three near sides keeps all faces wound outwards.
    const far = chart.side % 2 === 1;
    const depth = far ? this.#cells : 0;
    const first = far ? u : v;
    const second = far ? v : u;
    if (chart.side < 2) return this.#vertexAt(depth, first, second);
    if (chart.side < 4) return this.#vertexAt(second, depth, first);
    return this.#vertexAt(first, second, depth);
  }

  /** @param {number} uv */
  uv(uv) {
    const { index, firstUv, columns, rows } = this.chartOf('firstUv', uv);
    const across = Math.ceil(Math.sqrt(this.charts.length / this.#textureCount));
    const slot = index % across ** 2;
    const u = ((uv - firstUv) % (columns + 1)) / columns;
    const v = Math.floor((uv - firstUv) / (columns + 1)) / rows;
    this.#uv[0] = ((slot % across) + 0.02 + 0.96 * u) / across;
    this.#uv[1] = (Math.floor(slot / across) + 0.02 + 0.96 * v) / across;
    return this.#uv;
  }

  /** @param {Chart} chart */
  textureOf(chart) {
    return Math.floor((chart.index * this.#textureCount) / this.charts.length);
  }

  /**
   * The indices of a face's three texture coordinates.
   * @param {Chart} chart
   * @param {number} face
   */
  cornerUvs(chart, face) {
    const cell = (face - chart.firstFace) >> 1;
    const origin = chart.firstUv + cell + Math.floor(cell / chart.columns);
    const split = CELL_SPLITS[random(face >> 1, 0) < 0.5 ? 0 : 1];
    for (let corner = 0, at = 6 * (face & 1); corner < 3; corner++, at += 2)
      this.#cornerUvs[corner] = origin + split[at] + split[at + 1] * (chart.columns + 1);
    return this.#cornerUvs;
  }

  /**
   * @param {'firstUv' | 'firstFace'} start Says what `index` counts.
   * @param {number} index
   */
  chartOf(start, index) {
    let low = 0;
    for (let high = this.charts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      const chart = this.charts[middle];
      if ((start === 'firstUv' ? chart.firstUv : chart.firstFace) <= index) low = middle;
      else high = middle;
    }
    return this.charts[low];
  }

  /** @type {(x: number, y: number, z: number) => number} */
  #vertexAt(x, y, z) {
    const cells = this.#cells;
    if (y === 0 || y === cells) return (y ? this.#capSize : 0) + z * (cells + 1) + x;
    const aroundRing = z === 0 || x === cells ? x + z : 4 * cells - x - z;
    return 2 * this.#capSize + (y - 1) * 4 * cells + aroundRing;
  }

  /** @type {(vertex: number, x: number, y: number, z: number) => SurfacePoint} */
  #aim(vertex, x, y, z) {
    return this.#point.aim(
      this.#spread(x, random(vertex, 1)),
      this.#spread(y, random(vertex, 2)),
      this.#spread(z, random(vertex, 3)),
    );
  }

  /**
   * Evens out the cells' sizes on the sphere, and shakes the grid, since no scan is regular.
   * @type {(step: number, jitter: number) => number}
   */
  #spread(step, jitter) {
    return Math.tan((Math.PI / 2) * ((step + 0.35 * (jitter - 0.5)) / this.#cells - 0.5));
  }
}
