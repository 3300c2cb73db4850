import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, cornerValues, totalArea } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, terrain, THREE_POSITIONS, THREE_VERTICES, TRIANGLE } from '../support/models.js';

const ATTRIBUTES = `${THREE_VERTICES}vt 0.25 0.5\nvt 0.75\nvt 2 -1 9\nvn 0 3 4\n`;
const UVS = [
  [0.25, 0.5],
  [0.75, 0],
  [2, -1],
];
const [GIVEN_NORMAL, MADE_NORMAL] = [
  [0, 0.6, 0.8],
  [0, 0, 1],
];

const CORNER_FORMS = [
  ['1 2 3', false, MADE_NORMAL],
  ['1/1 2/2 3/3', true, MADE_NORMAL],
  ['1//1 2//1 3//1', false, GIVEN_NORMAL],
  ['1/1/1 2/2/1 3/3/1', true, GIVEN_NORMAL],
  ['-3/-3/-1 -2/2/1 3/-1/-1', true, GIVEN_NORMAL],
  ['1/1/ 2/2/ 3/3/', true, MADE_NORMAL],
  ['1// 2/ 3//', false, MADE_NORMAL],
  ['1/0/0 2/0/0 3/0/0', false, MADE_NORMAL],
  ['1/1/1 2//1 3/3/1', false, GIVEN_NORMAL],
];

const UNUSABLE = {
  'too-few-corners': ['f', 'f 1 2', 'l 1'],
  'zero-index': ['f 0 1 2'],
  'bad-index': ['f 1 2 4', 'f 1 2 -4', 'f 1 2 2.5', 'f 1 2 4294967299', 'f 1 2 -4294967297', 'p 9'],
  'bad-element': ['f 1 2 x', 'f 1/1/1/1 2 3', 'f /1 /2 /3', 'f 1 2 3-'],
};

describeImporter('OBJ elements', (importer) => {
  for (const [corners, mapped, normal] of CORNER_FORMS) {
    test(`reads f ${corners}`, async () => {
      const { triangles, codes } = await importer.open(`${ATTRIBUTES}f ${corners}\n`);
      assert.deepEqual(cornerValues(triangles[0]), THREE_POSITIONS);
      assert.deepEqual(cornerValues(triangles[0], 'uv'), mapped ? UVS : [null, null, null]);
      assertNear(cornerValues(triangles[0], 'normal'), [normal, normal, normal], 1e-4);
      assert.deepEqual(codes, []);
    });
  }

  test('negative indices count back from their own line', async () => {
    const { triangles } = await importer.open(`${THREE_VERTICES}f -3 -2 -1\nv 5 5 5\n`);
    assert.deepEqual(cornerValues(triangles[0]), THREE_POSITIONS);
  });

  test('a face may cite what comes later', async () => {
    const text = `f 1/1 2/2 3/3\n${ATTRIBUTES}`;
    const { triangles } = await importer.open(text, { rangeBytes: 8 });
    assert.deepEqual(cornerValues(triangles[0]), THREE_POSITIONS);
    assert.deepEqual(cornerValues(triangles[0], 'uv'), UVS);
  });

  test('corners are welded unless they cite something different', async () => {
    const verticesWith = async (face) =>
      (await importer.open(`${ATTRIBUTES}v 1 1 0\nf 1/1 2/2 3/3\n${face}\n`)).report.vertices;
    assert.equal(await verticesWith('f 2/2 4/1 3/3'), 4);
    assert.equal(await verticesWith('f 2/1 4/1 3/3'), 5);
    assert.equal(await verticesWith('f 2/2/1 4/1/1 3/3/1'), 6);
  });

  test('polylines become segments, beside points and faces', async () => {
    const { lines, points, report } = await importer.open(`${TRIANGLE}l 1 2 3\np 1 -1\n`);
    const [a, b, c] = THREE_POSITIONS;
    assert.deepEqual(
      lines.map((each) => cornerValues(each)),
      [
        [a, b],
        [b, c],
      ],
    );
    assert.deepEqual(
      points.flatMap((each) => cornerValues(each)),
      [a, c],
    );
    assert.deepEqual([report.triangles, report.lines, report.points], [1, 2, 2]);
  });

  test('vertices alone are a point cloud, without those that are not finite', async () => {
    const scene = await importer.open(`${THREE_VERTICES}v nan 0 0\n`);
    assert.deepEqual(
      scene.points.flatMap((each) => cornerValues(each)),
      THREE_POSITIONS,
    );
    assert.deepEqual(scene.notes, [['bad-position', null, 1]]);
  });

  test('bounds cover only the vertices in use', async () => {
    const { report } = await importer.open(`${TRIANGLE}v 99 99 99\n`);
    assert.deepEqual(report.bounds, [
      [0, 0, 0],
      [1, 1, 0],
    ]);
  });

  test('a part is an object and group with elements, however often it is resumed', async () => {
    const states = ['g unused\ng a', 'g b', 'g a', 'o other\ng a'];
    const text = THREE_VERTICES + states.map((state) => `${state}\nf 1 2 3\n`).join('');
    const { report, triangles } = await importer.open(text);
    assert.equal(report.parts, 3);
    assert.deepEqual(triangles.map(({ part }) => part).sort(), [0, 0, 1, 2]);
  });

  test('survey coordinates keep their millimetres', async () => {
    const positions = [
      [452000.001, 5400000.002, 310.003],
      [452010.004, 5400000.005, 310.006],
      [452000.007, 5400010.008, 310.009],
    ];
    const { triangles, report } = await importer.open(objOf({ positions, faces: [[1, 2, 3]] }));
    assertNear(cornerValues(triangles[0]), positions, 1e-5);
    assert.deepEqual(report.bounds[0], positions[0]);
  });

  test('a mesh too large for 16-bit indices loses nothing', async () => {
    const { positions, faces } = terrain(260);
    const flat = objOf({ positions: positions.map(([x, y]) => [x, y, 0]), faces });
    const { triangles } = await importer.open(flat, { rangeBytes: flat.length });
    assert.deepEqual([triangles.length, totalArea(triangles)], [faces.length, 260 * 260]);
  });

  for (const [code, elements] of Object.entries(UNUSABLE)) {
    test(`elements with ${code} are left out and counted under the first line`, async () => {
      const scene = await importer.open(`${TRIANGLE}${elements.join('\n')}\nf 3 2 1\n`);
      assert.deepEqual([scene.report.triangles, scene.notes], [2, [[code, 5, elements.length]]]);
    });
  }

  test('degenerate and duplicate faces count', async () => {
    const { report } = await importer.open(`${TRIANGLE}f 1 2 3\nf 1 1 1\nf 1 2 2 2 1\n`);
    assert.deepEqual([report.triangles, report.warnings], [6, []]);
  });

  test('an unusable UV or normal never costs the face', async () => {
    const faces = ['1/1 2/2 3/9', '1/1 2/2 3/4', '1//9 2//9 3//9', '1//2 2//2 3//3'];
    const text = `${ATTRIBUTES}vt nan 0\nvn 0 0 0\nvn inf 0 0\nf ${faces.join('\nf ')}\n`;
    const { triangles, notes } = await importer.open(text);
    assert.deepEqual(notes, [
      ['bad-uv', 11, 2],
      ['bad-normal', 13, 2],
    ]);
    assert.equal(triangles.length, 4);
    for (const { uv, normal } of triangles.flatMap(({ corners }) => corners))
      assert.deepEqual([uv, normal], [null, MADE_NORMAL]);
  });

  test('a file with nothing drawable is refused, with the cause', async () => {
    const causes = {
      '# only a comment\n': /no vertices/,
      [`${THREE_VERTICES}f 0 1 2\n`]: /line 4.*index of 0/,
      [`${THREE_VERTICES}cstype bspline\nsurf 0 1 0 1 1 2 3\n`]: /line 5.*Free-form/,
    };
    for (const [text, message] of Object.entries(causes))
      await assert.rejects(importer.open(text), { code: 'nothing-drawable', message });
  });
});
