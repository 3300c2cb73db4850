import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areaVector, assertNear, unit } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, statements, THREE_VERTICES, times, tube } from '../support/models.js';

const TOLERANCE = 1e-3;

function assertNormals({ triangles }, expected) {
  assert.ok(triangles.length);
  for (const triangle of triangles)
    for (const { position, normal } of triangle.corners)
      assertNear(normal, expected(triangle, position), TOLERANCE);
}

const flat = (triangle) => unit(areaVector(triangle));
const round = (_, [x, y]) => [x, y, 0];

/** Gives every face vertices of its own, as converters from STL do. */
const unshared = ({ positions, faces }) => ({
  positions: faces.flat().map((index) => positions[index - 1]),
  faces: faces.map((face, i) => face.map((_, k) => face.length * i + k + 1)),
});

describeImporter('made normals', (importer) => {
  for (const [ranges, options] of [
    ['one range', {}],
    ['a range a line', { rangeBytes: 8 }],
  ]) {
    const check = (name, text, expected) =>
      test(`${name} (${ranges})`, async () =>
        assertNormals(await importer.open(text, options), expected));

    check('a twelve-sided tube is round', objOf(tube(12)), round);
    check('it is round also if its faces share no vertex', objOf(unshared(tube(12))), round);
    check('edges of 45° stay sharp', objOf(tube(8)), flat);
    check('s off makes it flat', `s off\n${objOf(tube(12))}`, flat);
    check('s 0 makes it flat', `s 1\ns 0\n${objOf(tube(12))}`, flat);
    check('a smoothing group rounds right angles', `s 1\n${objOf(tube(4))}`, round);
    check('a group joins only shared vertices', `s 1\n${objOf(unshared(tube(12)))}`, flat);
    check('the sides of a sheet stay apart', `s 1\n${THREE_VERTICES}f 1 2 3\nf 3 2 1\n`, flat);

    const { positions, faces } = tube(12);
    const alternating = faces.map((face, i) => `s ${1 + (i % 2)}\nf ${face.join(' ')}\n`);
    check('different groups meet sharply', statements('v', positions) + alternating.join(''), flat);

    const mapped = faces.map((face, i) => face.map((index) => `${index}/${1 + (i % 2)}`));
    check('UV seams do not show', `vt 0 0\nvt 1 1\n${objOf({ positions, faces: mapped })}`, round);
  }

  test('splitting a face does not pull a normal towards it', async () => {
    const { positions, faces } = tube(12);
    const halves = faces.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]);
    assertNormals(await importer.open(objOf({ positions, faces: halves })), round);
  });

  test('a face without area leaves its neighbours alone', async () => {
    const { triangles } = await importer.open(`${THREE_VERTICES}f 1 1 2\nf 1 2 3\n`);
    const whole = triangles.filter((triangle) => areaVector(triangle).some(Boolean));
    assertNormals({ triangles: whole }, flat);
  });

  test('a million corners of faces that point every way may share one vertex', async () => {
    const count = 997;
    const spokes = times(count, (i) => [Math.sin(i), Math.cos(3 * i), Math.sin(7 * i)]);
    const faces = times(1_000_000, (i) => `f 1 ${2 + (i % count)} ${2 + (i % 991)}\n`).join('');
    const { report } = await importer.open(`v 0 0 0\n${statements('v', spokes)}${faces}`);
    assert.deepEqual([report.triangles, report.warnings], [1_000_000, []]);
  });
});
