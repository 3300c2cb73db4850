import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cornerValues } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { THREE_POSITIONS, THREE_VERTICES, TRIANGLE } from '../support/models.js';

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const WHITE = [255, 255, 255, 255];
const FACE = 'f 1 2 3\n';

const colored = (...colors) =>
  colors.map((color, i) => `v ${THREE_POSITIONS[i].join(' ')} ${color}\n`).join('');

const CASES = {
  fractions: [colored('1 0 0', '0 1 0', '0 0 0.2') + FACE, [RED, GREEN, [0, 0, 51, 255]]],
  'bytes, known only from the last vertex': [
    colored('1 0 0', '0 1 0', '0 0 255') + FACE,
    [[1, 0, 0, 255], [0, 1, 0, 255], BLUE],
  ],
  'fractions a little out of range': [
    colored('1.01 -0.01 0', '0 1 0', '0 0 1') + FACE,
    [RED, GREEN, BLUE],
  ],
  'decimal commas': [colored('1,0 0,0 0,0', '0 1 0', '0 0 1') + FACE, [RED, GREEN, BLUE]],
  alpha: [colored('1 0 0 0.2', '0 1 0 1', '0 0 1') + FACE, [[255, 0, 0, 51], GREEN, BLUE]],
  'alpha in bytes': [
    colored('255 0 0 51', '0 255 0 255', '0 0 255 255') + FACE,
    [[255, 0, 0, 51], GREEN, BLUE],
  ],
  'alpha of zero throughout': [colored('1 0 0 0', '0 1 0 0', '0 0 1 0') + FACE, [RED, GREEN, BLUE]],
  'colours on some vertices only': [colored('', '0 1 0', '') + FACE, [WHITE, GREEN, WHITE]],
  'normals in the place of colours': [
    colored('0 0 1', '0 0 1', '0 0 -1') + FACE,
    [null, null, null],
  ],
  '#MRGB': [`${THREE_VERTICES}#MRGB ffff0000ff00FF00000000ff\n${FACE}`, [RED, GREEN, BLUE]],
  '#MRGB over several lines': [
    `${THREE_VERTICES}#MRGB ffff0000\n#MRGB ff00ff00\n#MRGB ff0000ff\n${FACE}`,
    [RED, GREEN, BLUE],
  ],
  '#MRGB after the faces': [`${TRIANGLE}#MRGB ffff0000ff00ff00ff0000ff\n`, [RED, GREEN, BLUE]],
  '#MRGB before the vertices': [`#MRGB ffff0000ff00ff00ff0000ff\n${TRIANGLE}`, [RED, GREEN, BLUE]],
  '#MRGB for some subtools only': [
    `v 0 0 0\n#MRGB ffff0000\nv 1 0 0\nv 0 1 0\n#MRGB ff0000ff\n${FACE}`,
    [RED, WHITE, BLUE],
  ],
};

describeImporter('vertex colours', (importer) => {
  for (const [name, [text, colors]] of Object.entries(CASES)) {
    test(`${name}, in one range or many`, async () => {
      for (const rangeBytes of [undefined, 8]) {
        const { triangles } = await importer.open(text, { rangeBytes });
        assert.deepEqual(
          triangles.map((each) => cornerValues(each, 'color')),
          [colors],
        );
      }
    });
  }

  test('colours may start after faces have been built', async () => {
    const text = `${TRIANGLE}${colored('255 0 0', '0 255 0', '0 0 255')}f 4 5 6\n`;
    const { triangles, report } = await importer.open(text, { rangeBytes: 8 });
    const colors = triangles.flatMap((each) => cornerValues(each, 'color'));
    assert.deepEqual(colors, [WHITE, WHITE, WHITE, RED, GREEN, BLUE]);
    assert.equal(report.triangles, 2);
  });

  test('colours may turn out to be bytes after faces have been built', async () => {
    const text = `${colored('1 0 0', '1 0 0', '1 0 0')}${FACE}${colored('255 0 0', '', '')}f 4 5 6\n`;
    const { triangles } = await importer.open(text, { rangeBytes: 8 });
    assert.deepEqual(
      triangles.map((each) => cornerValues(each, 'color')[0]),
      [[1, 0, 0, 255], RED],
    );
  });

  test('a point cloud keeps its colours', async () => {
    const { points } = await importer.open(colored('1 0 0', '', '0 0 1'), { rangeBytes: 8 });
    assert.deepEqual(
      points.flatMap((each) => cornerValues(each, 'color')),
      [RED, WHITE, BLUE],
    );
  });
});
