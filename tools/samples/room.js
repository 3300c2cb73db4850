// A reading room under open rafters, with stairs to a gallery. In metres.
import { ObjFile } from './obj-file.js';
import { scatter } from './palette.js';

const COLORS = {
  plaster: '#f1eadf',
  green: '#6f9488',
  oak: '#c99f6b',
  pale: '#d4ad7c',
  dark: '#bd915e',
  walnut: '#7a5238',
  iron: '#34373d',
  rust: '#c9603f',
  ochre: '#e0ad4e',
  navy: '#3b5578',
  linen: '#e8dcc6',
  leaf: '#5c8f4e',
};
const BOARDS = ['oak', 'pale', 'dark'];
const BINDINGS = ['rust', 'ochre', 'navy', 'linen', 'green'];
const [WIDE, DEEP, HIGH, GALLERY, EDGE] = [4, 5.5, 4.8, 2.16, -3];
const [STEPS, TREAD] = [12, 0.28];

/** @type {(choices: string[], ...keys: number[]) => string} */
const oneOf = (choices, ...keys) => choices[Math.floor(scatter(...keys) * choices.length)];

/** @param {ObjFile} obj */
function addShell(obj) {
  obj.write('o floor');
  for (let board = 0, x = -WIDE; x < WIDE; board++, x += 0.25) {
    obj.use(BOARDS[board % BOARDS.length]);
    // prettier-ignore
    obj.face([[x, 0, DEEP], [x + 0.25, 0, DEEP], [x + 0.25, 0, -DEEP], [x, 0, -DEEP]]);
  }
  obj.write('o walls');
  obj.box('green', [-WIDE - 0.2, -0.1, -DEEP - 0.2], [WIDE + 0.2, HIGH, -DEEP]);
  obj.box('plaster', [-WIDE - 0.2, -0.1, DEEP], [WIDE + 0.2, HIGH, DEEP + 0.2]);
  obj.box('plaster', [WIDE, -0.1, -DEEP], [WIDE + 0.2, HIGH, DEEP]);
  const [outside, inside, sill, lintel] = [-WIDE - 0.2, -WIDE, 0.9, 4];
  obj.box('plaster', [outside, -0.1, -DEEP], [inside, sill, DEEP]);
  obj.box('plaster', [outside, lintel, -DEEP], [inside, HIGH, DEEP]);
  const jambs = [-DEEP, -2.4, -0.6, 0, 1.8, 2.4, 4.2, DEEP];
  for (let i = 0; i < jambs.length; i += 2)
    obj.box('plaster', [outside, sill, jambs[i]], [inside, lintel, jambs[i + 1]]);
  obj.write('o windows');
  for (let i = 1; i < jambs.length - 1; i += 2) {
    for (const z of [jambs[i] + 0.6, jambs[i] + 1.2])
      obj.box('iron', [inside - 0.12, sill, z - 0.02], [inside - 0.08, lintel, z + 0.02]);
    for (const y of [1.68, 2.45, 3.22])
      obj.box('iron', [inside - 0.11, y - 0.02, jambs[i]], [inside - 0.09, y + 0.02, jambs[i + 1]]);
  }
  obj.write('o rafters');
  for (let z = -5; z <= 5; z++)
    obj.box('walnut', [-WIDE - 0.4, HIGH, z - 0.06], [WIDE + 0.4, HIGH + 0.22, z + 0.06]);
}

/** @param {ObjFile} obj */
function addGallery(obj) {
  const side = WIDE - 1.3;
  obj.write('o stairs');
  for (let step = 1; step <= STEPS; step++) {
    const [top, back] = [(step * GALLERY) / STEPS, EDGE + (STEPS - step) * TREAD];
    obj.box('plaster', [side, 0, back], [WIDE, top - 0.05, back + TREAD]);
    obj.box('walnut', [side - 0.03, top - 0.05, back], [WIDE, top, back + TREAD + 0.03]);
    obj.box('iron', [side + 0.02, top, back + 0.12], [side + 0.05, top + 1, back + 0.15]);
  }
  obj.use('walnut');
  const railAt = (/** @type {number} */ step, /** @type {number[]} */ [x, y]) => [
    side + x,
    (step * GALLERY) / STEPS + y,
    EDGE + (STEPS - step) * TREAD + 0.135,
  ];
  // prettier-ignore
  const rail = [[0, 0.98], [0.07, 0.98], [0.07, 1.04], [0, 1.04]];
  rail.forEach((from, i) => {
    const to = rail[(i + 1) % rail.length];
    obj.face([
      railAt(0.6, to),
      railAt(0.6, from),
      railAt(STEPS + 0.4, from),
      railAt(STEPS + 0.4, to),
    ]);
  });
  obj.face(rail.map((corner) => railAt(0.6, corner)));
  obj.write('o gallery');
  obj.box('walnut', [-WIDE, GALLERY - 0.16, -DEEP], [WIDE, GALLERY, EDGE]);
  obj.box('walnut', [-WIDE, GALLERY + 1, EDGE - 0.09], [side + 0.06, GALLERY + 1.05, EDGE]);
  for (let x = side; x > -WIDE; x -= 0.28)
    obj.box('iron', [x, GALLERY, EDGE - 0.06], [x + 0.03, GALLERY + 1, EDGE - 0.03]);
  for (const x of [-1.9, 0.5])
    obj.box('iron', [x, 0, EDGE - 0.14], [x + 0.1, GALLERY - 0.16, EDGE - 0.04]);
}

/** Against the far wall. @param {ObjFile} obj @param {number} left @param {number} floor */
function addBookcase(obj, left, floor) {
  const [right, front] = [left + 2, -DEEP + 0.34];
  for (const x of [left - 0.04, right])
    obj.box('oak', [x, floor, -DEEP], [x + 0.04, floor + 1.76, front]);
  for (let shelf = 0; shelf <= 4; shelf++) {
    const y = floor + 0.08 + shelf * 0.42;
    obj.box('oak', [left, y - 0.04, -DEEP], [right, y, front]);
    for (let book = 0; shelf < 4 && book < 16; book++) {
      const [keys, x] = [[book, shelf, Math.round(10 * (left + 9 * floor))], left + book / 8];
      if (scatter(...keys, 1) < 0.2) continue;
      const top = y + 0.22 + Math.round(12 * scatter(...keys, 2)) / 100;
      obj.box(oneOf(BINDINGS, ...keys), [x, y, -DEEP], [x + 0.115, top, front - 0.06]);
    }
  }
}

/** @param {ObjFile} obj @param {number[]} foot */
function addPlant(obj, foot) {
  // prettier-ignore
  obj.turn('rust', foot, [[0.17, 0], [0.26, 0.45], [0.22, 0.45], [0.22, 0.4], [0, 0.4]], 14);
  // prettier-ignore
  obj.turn('leaf', foot, [[0.02, 0.4], [0.02, 0.7], [0.25, 0.8], [0.38, 1.05], [0.36, 1.35], [0.2, 1.7], [0, 1.85]], 7);
}

/** @param {ObjFile} obj */
function addFurniture(obj) {
  obj.write('o bookcases');
  addBookcase(obj, -1.7, 0);
  addBookcase(obj, 0.4, 0);
  addBookcase(obj, -0.6, GALLERY);
  obj.write('o rug');
  obj.box('navy', [-2.5, 0, -1.9], [1.3, 0.012, 1.5]);
  obj.box('linen', [-2.3, 0.012, -1.7], [1.1, 0.018, 1.3]);
  obj.write('o sofa');
  obj.box('walnut', [-1.7, 0, -1.75], [0.5, 0.14, -1]);
  obj.box('rust', [-1.8, 0.14, -1.85], [0.6, 0.85, -1.62]);
  for (const x of [-1.8, 0.4]) obj.box('rust', [x, 0.14, -1.62], [x + 0.2, 0.62, -0.92]);
  for (const x of [-1.59, -0.59]) obj.box('rust', [x, 0.14, -1.62], [x + 0.98, 0.44, -0.88]);
  obj.box('ochre', [-1.52, 0.44, -1.62], [-1.08, 0.8, -1.48]);
  obj.box('linen', [-0.12, 0.44, -1.62], [0.32, 0.8, -1.48]);
  obj.write('o table');
  // prettier-ignore
  obj.turn('walnut', [-0.6, 0, 0.2], [[0.28, 0], [0.05, 0.08], [0.05, 0.38], [0.58, 0.4], [0.58, 0.45], [0, 0.45]], 24);
  // prettier-ignore
  obj.turn('green', [-0.45, 0.45, 0.15], [[0.05, 0], [0.09, 0.07], [0.08, 0.14], [0.03, 0.24], [0.035, 0.3], [0, 0.3]], 12);
  obj.write('o lamp');
  // prettier-ignore
  obj.turn('iron', [1.05, 0, -1.5], [[0.17, 0], [0.015, 0.04], [0.015, 1.4]], 12);
  // prettier-ignore
  obj.turn('ochre', [1.05, 0, -1.5], [[0.27, 1.35], [0.16, 1.7], [0, 1.7]]);
  obj.write('o plants');
  for (const foot of [
    [-3.2, 0, -2.3],
    [3.4, 0, 2.4],
    [-2.6, GALLERY, -4.8],
  ])
    addPlant(obj, foot);
  obj.write('o picture');
  obj.box('iron', [WIDE - 0.04, 2.5, -1.3], [WIDE, 3.9, 0.7]);
  obj.box('linen', [WIDE - 0.05, 2.55, -1.25], [WIDE, 3.85, 0.65]);
  obj.box('navy', [WIDE - 0.06, 2.7, -1.1], [WIDE, 3.3, 0.1]);
  obj.box('rust', [WIDE - 0.07, 3.05, -0.3], [WIDE, 3.7, 0.5]);
}

export function room() {
  const obj = new ObjFile('room', 'A reading room to walk in. In metres.');
  for (const [name, color] of Object.entries(COLORS)) obj.define(name, color);
  addShell(obj);
  addGallery(obj);
  addFurniture(obj);
  return obj.files;
}
