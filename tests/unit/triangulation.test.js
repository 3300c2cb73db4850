import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { areaVector, dot } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, polygon, THREE_POSITIONS, times } from '../support/models.js';
import {
  bridgedOutlines,
  comb,
  signedArea,
  simpleOutlines,
  slitOutlines,
  spiral,
  star,
} from '../support/outlines.js';
import { checkProperty } from '../support/properties.js';

/** Ways to put an outline in space, each with the area vector of its unit square. */
const PLANES = [
  { place: ([x, y]) => [x, y, 0], normal: [0, 0, 1] },
  { place: ([x, y]) => [y, x, 7], normal: [0, 0, -1] },
  { place: ([x, y]) => [3, x, y], normal: [1, 0, 0] },
  { place: ([x, y]) => [x, 0, y], normal: [0, -1, 0] },
  { place: ([x, y]) => [x, y, 2 * x + y], normal: [-2, -1, 1] },
];

const rotated = (outline, start) =>
  times(outline.length, (i) => outline[(i + start) % outline.length]);

/** Adds a corner in the middle of some edges, and repeats some corners. */
const padded = (outline, choices) =>
  outline.flatMap((corner, i) => {
    const middle = corner.map((value, axis) => (value + outline.at(i - 1)[axis]) / 2);
    return [[corner], [middle, corner], [corner, corner]][choices[i % choices.length]];
  });

describeImporter('triangulation', (importer) => {
  /** Triangles that all face the right way and add up to the area can only be a tiling. */
  async function assertFills(outline, { place, normal } = PLANES[0]) {
    const { triangles, codes } = await importer.open(polygon(outline.map(place)));
    const areas = triangles.map((each) => dot(areaVector(each), normal) / dot(normal, normal));
    assert.deepEqual(codes, []);
    assert.equal(triangles.length, outline.length - 2);
    assert.equal(areas.filter((area) => area < 0).length, 0);
    const total = areas.reduce((sum, area) => sum + area);
    assert.ok(Math.abs(total / signedArea(outline) - 1) < 1e-9);
  }

  const checkOutlines = (runs, outlines) =>
    checkProperty(runs, outlines, fc.nat(99), fc.constantFrom(...PLANES), (outline, start, plane) =>
      assertFills(rotated(outline, start), plane),
    );
  const withPadding = (outlines) =>
    fc.tuple(outlines, fc.array(fc.nat(2), { minLength: 1 })).map((both) => padded(...both));

  test('a concave quad is split along its inner diagonal, from any first corner', async () => {
    const dart = [
      [0, 0],
      [4, 2],
      [0, 4],
      [1, 2],
    ];
    for (const start of dart.keys()) await assertFills(rotated(dart, start));
  });

  test('simple polygons keep their area and winding', () => checkOutlines(80, simpleOutlines));
  test('collinear and repeated corners do no harm', () =>
    checkOutlines(80, withPadding(simpleOutlines)));
  test('bridged holes stay open', () => checkOutlines(80, bridgedOutlines));
  test('bridges may have collinear and repeated corners', () =>
    checkOutlines(80, withPadding(bridgedOutlines)));

  test('an outline may touch itself anywhere', () => checkOutlines(80, slitOutlines));

  for (const shape of [star, comb, spiral])
    test(`a ${shape.name} of 100,000 corners is filled exactly`, () => assertFills(shape(100_000)));

  test('a face with a million corners on one vertex is counted', async () => {
    const face = [1, 2, ...Array(1_000_000).fill(3)];
    const { report } = await importer.open(objOf({ positions: THREE_POSITIONS, faces: [face] }));
    assert.deepEqual([report.triangles, report.warnings], [1_000_000, []]);
  });

  test('a face that crosses itself is drawn, with a warning', async () => {
    const crossed = [
      [0, 0],
      [9, 0],
      [9, 9],
      [4, -3],
      [0, 9],
    ];
    const scene = await importer.open(polygon(crossed.map(PLANES[0].place)));
    assert.deepEqual([scene.triangles.length, scene.notes], [3, [['tangled-face', 6, 1]]]);
  });
});
