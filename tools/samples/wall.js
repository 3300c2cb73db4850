// A garden wall of a few boxes, whose bricks are all in a colour map and a normal map.
import { levelsOf, ObjFile } from './obj-file.js';
import { scatter } from './palette.js';

const SIZE = 512;
const [COLUMNS, ROWS] = [4, 12];
/** The side of the texture, in metres. */
const TILE = 1.2;
const BRICKS = ['#b5573b', '#a34a35', '#c46d47', '#94432f', '#bb6140', '#87493c'].map(levelsOf);
const MORTAR = levelsOf('#cfc5b4');

/** @param {number} t */
const ease = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));
/** @type {(a: number, b: number, t: number) => number} */
const mix = (a, b, t) => a + (b - a) * t;

/** Smooth, from -0.5 to 0.5, with `cells` across, and it tiles. @type {(x: number, y: number, cells: number) => number} */
function noise(x, y, cells) {
  const [u, v] = [x, y].map((each) => (each * cells) / SIZE);
  const [left, top] = [u, v].map(Math.floor);
  const row = (/** @type {number} */ at) =>
    mix(
      scatter(left % cells, at % cells, cells),
      scatter((left + 1) % cells, at % cells, cells),
      ease(u - left),
    );
  return mix(row(top), row(top + 1), ease(v - top)) - 0.5;
}

/** Its height in texels, and its colour. @param {number} x @param {number} y */
function texelAt(x, y) {
  const [width, height] = [SIZE / COLUMNS, SIZE / ROWS];
  const row = Math.floor(y / height);
  const along = (x + (row % 2) * (width / 2)) % SIZE;
  const column = Math.floor(along / width);
  const [across, down] = [along - column * width, y - row * height];
  const inset = Math.min(across, width - across, down, height - down) + 3 * noise(x, y, 48);
  const raised = ease((inset - 2) / 5);
  const grain = noise(x, y, 24) + 0.5 * noise(x, y, 64) + 0.3 * noise(x, y, 150);
  const tilt = (scatter(row, column, 1) - 0.5) * 0.08 * (across - width / 2);
  const brick = BRICKS[Math.floor(scatter(row, column) * BRICKS.length)];
  return {
    height: raised * (6 + tilt + 3 * scatter(row, column, 2)) + 2.6 * grain,
    color: brick.map(
      (level, i) => mix(MORTAR[i] * 0.8, level, ease((inset - 2) / 2)) * (1 + 0.16 * grain),
    ),
  };
}

/** @param {(size: number, pixels: number[]) => Promise<Uint8Array>} encode From RGBA to WebP. */
export async function wall(encode) {
  const texels = Array.from({ length: SIZE * SIZE }, (_, i) =>
    texelAt(i % SIZE, Math.floor(i / SIZE)),
  );
  /** @type {(x: number, y: number) => number} */
  const heightAt = (x, y) => texels[((y + SIZE) % SIZE) * SIZE + ((x + SIZE) % SIZE)].height;
  const normals = texels.map((_, i) => {
    const [x, y] = [i % SIZE, Math.floor(i / SIZE)];
    // Rows run down the image, and green points up it.
    const normal = [
      heightAt(x - 1, y) - heightAt(x + 1, y),
      heightAt(x, y + 1) - heightAt(x, y - 1),
      2,
    ];
    return normal.map((each) => 0.5 + (0.5 * each) / Math.hypot(...normal));
  });
  const image = (/** @type {number[][]} */ colors) =>
    encode(
      SIZE,
      colors.flatMap((levels) => [...levels, 1].map((level) => Math.round(255 * level))),
    );

  const obj = new ObjFile(
    'wall',
    'A garden wall. Its bricks are flat: their relief is a normal map.',
  );
  const maps = { map_Kd: 'wall-color.webp', norm: 'wall-normal.webp' };
  obj.define('brick', '#ffffff', { Ks: '0.3 0.3 0.3', Ns: 28, ...maps });
  obj.define('stone', '#d8d0bf');
  obj.write('o wall');
  obj.box('brick', [-0.9, 0, -0.15], [0.9, 1.2, 0.15], TILE);
  obj.box('stone', [-0.9, 1.2, -0.19], [0.9, 1.27, 0.19]);
  obj.write('o piers');
  for (const x of [-1.2, 1.2]) {
    obj.box('brick', [x - 0.3, 0, -0.3], [x + 0.3, 1.5, 0.3], TILE);
    obj.box('stone', [x - 0.35, 1.5, -0.35], [x + 0.35, 1.58, 0.35]);
    const ball = [...Array(11).keys()]
      .map((i) => 0.4 + (i / 10) * (Math.PI - 0.4))
      .map((angle) => [0.16 * Math.sin(angle), 0.2 - 0.16 * Math.cos(angle)]);
    obj.turn('stone', [x, 1.58, 0], [[0.13, 0], ...ball], 20);
  }
  return {
    ...obj.files,
    [maps.map_Kd]: await image(texels.map(({ color }) => color)),
    [maps.norm]: await image(normals),
  };
}
