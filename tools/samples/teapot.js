// The Utah teapot, from the control points that Martin Newell measured in 1975, with the bottom
// and the squatter height that it has been published with since. Z is up.
import { ObjFile } from './obj-file.js';

/** @import { Point } from './obj-file.js' */

/** How far along a quarter circle's tangents its inner control points lie, in radii. */
const BULGE = 0.56;

// Body and lid are profiles turned about Z: radius, height, and a bulge where it is not the usual.
// prettier-ignore
const BODY = [
  [1.4, 2.4], [1.3375, 2.53125], [1.4375, 2.53125],
  [1.5, 2.4], [1.75, 1.875], [2, 1.35],
  [2, 0.9], [2, 0.45], [1.5, 0.225],
  [1.5, 0.15], [1.5, 0.075], [1.425, 0],
  [0, 0],
];
// prettier-ignore
const LID = [
  [0, 3.15], [0.8, 3.15, 0.5625], [0, 2.85],
  [0.2, 2.7], [0.4, 2.55], [1.3, 2.55],
  [1.3, 2.4],
];

// Handle and spout are rings across the XZ plane: x and z of two opposite sides, and their width.
const HANDLE = [
  [-1.6, 2.025, -1.5, 2.25, 0.3],
  [-2.3, 2.025, -2.5, 2.25, 0.3],
  [-2.7, 2.025, -3, 2.25, 0.3],
  [-2.7, 1.8, -3, 1.8, 0.3],
  [-2.7, 1.575, -3, 1.35, 0.3],
  [-2.5, 1.125, -2.65, 0.9375, 0.3],
  [-2, 0.9, -1.9, 0.6, 0.3],
];
const SPOUT = [
  [1.7, 1.425, 1.7, 0.6, 0.66],
  [2.6, 1.425, 3.1, 0.825, 0.66],
  [2.3, 2.1, 2.4, 2.025, 0.25],
  [2.7, 2.4, 3.3, 2.4, 0.25],
  [2.8, 2.475, 3.525, 2.49375, 0.25],
  [2.9, 2.475, 3.45, 2.5125, 0.15],
  [2.8, 2.4, 3.2, 2.4, 0.15],
];

/** Four quarters, clockwise from above. @param {number[]} ring @returns {Point[]} */
function circle([radius, z, bulge = BULGE]) {
  let quarter = [
    [radius, 0],
    [radius, -radius * bulge],
    [radius * bulge, -radius],
  ];
  const points = [];
  for (let turn = 0; turn < 4; turn++, quarter = quarter.map(([x, y]) => [y, -x]))
    points.push(...quarter.map(([x, y]) => [x, y, z]));
  return [...points, points[0]];
}

/** Two halves. @param {number[]} ring @returns {Point[]} */
const loop = ([x, z, otherX, otherZ, width]) => [
  [x, 0, z],
  [x, -width, z],
  [otherX, -width, otherZ],
  [otherX, 0, otherZ],
  [otherX, width, otherZ],
  [x, width, z],
  [x, 0, z],
];

/** @param {ObjFile} obj @param {string} name @param {Point[][]} rows */
function addSurface(obj, name, rows) {
  const breaks = (/** @type {number} */ points) => [...Array((points + 2) / 3).keys()];
  const [u, v] = [breaks(rows[0].length), breaks(rows.length)];
  const cited = rows.map((row) => row.map((point) => obj.cite(point)).join(' '));
  obj.write(`o ${name}`);
  obj.write([`surf 0 ${u.at(-1)} 0 ${v.at(-1)}`, ...cited].join(' \\\n  '));
  obj.write(`parm u ${u.join(' ')}\nparm v ${v.join(' ')}\nend`);
}

export function teapot() {
  const obj = new ObjFile(
    'teapot',
    'The Utah teapot, by Martin Newell: 32 bicubic patches. Z is up.',
  );
  obj.define('glaze', '#2f8f9d', { Ks: '0.85 0.85 0.85', Ns: 140 });
  obj.use('glaze');
  obj.write('cstype bezier\ndeg 3 3');
  addSurface(obj, 'body', BODY.map(circle));
  addSurface(obj, 'lid', LID.map(circle));
  addSurface(obj, 'handle', HANDLE.map(loop));
  addSurface(obj, 'spout', SPOUT.map(loop));
  return obj.files;
}
