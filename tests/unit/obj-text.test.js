import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { cornerValues } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { THREE_POSITIONS, THREE_VERTICES, TRIANGLE } from '../support/models.js';
import { checkProperty } from '../support/properties.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');

const SPELLINGS_OF_A_TRIANGLE = {
  CRLF: TRIANGLE.replaceAll('\n', '\r\n'),
  'CR alone': TRIANGLE.replaceAll('\n', '\r'),
  'doubled CR': TRIANGLE.replaceAll('\n', '\r\r\n'),
  'no final line end': TRIANGLE.trimEnd(),
  'tabs and indents': TRIANGLE.replaceAll(' ', '\t ').replaceAll('\n', ' \t\n\t  '),
  'trailing comments': TRIANGLE.replaceAll('\n', ' # 4 5 6\n'),
  'comments with no space before them': TRIANGLE.replaceAll('\n', '#note\n'),
  continuations: TRIANGLE.replaceAll(' ', ' \\\n'),
  'continuations before blanks and CRLF': TRIANGLE.replaceAll(' ', '\\ \r\n '),
  'a comment that ends in a backslash': `# C:\\models\\\n${TRIANGLE}`,
  'a name that ends in a backslash': `o C:\\parts\\\n${TRIANGLE}`,
  'a continuation at the very end': `${TRIANGLE.trimEnd()} \\`,
  'NUL padding': TRIANGLE + '\0'.repeat(2000),
  'Ctrl-Z': `${TRIANGLE.trimEnd()}\x1a`,
  'upper case': TRIANGLE.toUpperCase(),
  'a UTF-8 mark': `\ufeff${TRIANGLE}`,
  'the marks of joined files': `${THREE_VERTICES}\ufefff 1 2 3\n`,
  'UTF-16LE': utf16(`\ufeff${TRIANGLE}`),
  'UTF-16BE': utf16(`\ufeff${TRIANGLE}`).swap16(),
  'no-break spaces': TRIANGLE.replaceAll(' ', '\u00a0'),
  commas: TRIANGLE.replace(/(?<=\d) /g, ','),
  semicolons: TRIANGLE.replace(/(?<=\d) /g, ';'),
  'indices printed as floats': `${THREE_VERTICES}f 1.0 +2 3e0\n`,
  'zero-padded indices': `${THREE_VERTICES}f 0001 00000002 000000000003\n`,
  'the old keyword fo': `${THREE_VERTICES}fo 1 2 3\n`,
  'statements that draw nothing': `vp 0.5\nmg 1 0.5\nlod 3\nshadow_obj a.obj\n${TRIANGLE}`,
};

const POSITIONS = {
  '.5 5. -.25': [0.5, 5, -0.25],
  '+1 +1.5 007': [1, 1.5, 7],
  '1e2 1.5E-3 -2.e+1': [100, 0.0015, -20],
  '1.5D+02 1e-400 1.0e+000': [150, 0, 1],
  '12345678.5 1234567.12345678 0.123456789': [12345678.5, 1234567.12345678, 0.123456789],
  [`0.5${'0'.repeat(400)}1 ${'0'.repeat(400)}2 0.${'0'.repeat(19)}25e20`]: [0.5, 2, 2.5],
  '\u22121.5 2 3': [-1.5, 2, 3],
  '1,5 -2,25 3': [1.5, -2.25, 3],
  '1,5e1 2,0 3,0': [15, 2, 3],
  '1,5, 2,5, 3,5': [1.5, 2.5, 3.5],
  '1,5;2,5;3,5': [1.5, 2.5, 3.5],
  '1.5,2.5,3.5': [1.5, 2.5, 3.5],
  '1.5, 2.5, 3.5,': [1.5, 2.5, 3.5],
  '1 2 3 0.5': [1, 2, 3],
};

describeImporter('OBJ text', (importer) => {
  const positionOf = async (text) => (await importer.open(`v ${text}\n`)).report.bounds[0];

  for (const [name, content] of Object.entries(SPELLINGS_OF_A_TRIANGLE)) {
    test(`reads ${name}`, async () => {
      const { triangles, codes } = await importer.open({ 'model.obj': content });
      assert.deepEqual(
        [triangles.map((each) => cornerValues(each)), codes],
        [[THREE_POSITIONS], []],
      );
    });
  }

  for (const [text, position] of Object.entries(POSITIONS))
    test(`reads v ${text.slice(0, 40)}`, async () =>
      assert.deepEqual(await positionOf(text), position));

  test('numbers of up to 15 digits are exact', () => {
    const spelled = fc
      .tuple(fc.stringMatching(/^-?\d{1,7}\.\d{0,8}$/), fc.constantFrom('', 'e-7', 'E+3'))
      .map((parts) => parts.join(''));
    return checkProperty(60, fc.tuple(spelled, spelled, spelled), async (words) => {
      const position = await positionOf(words.join(' '));
      assert.ok(words.every((word, axis) => Number(word) === position[axis]));
    });
  });

  test('17 digits come within a few units in the last place', () =>
    checkProperty(40, fc.double({ min: 1e-30, max: 1e15, noNaN: true }), async (number) => {
      const [x] = await positionOf(`${number.toPrecision(17)} 0 0`);
      assert.ok(Math.abs(x / number - 1) <= 4 * Number.EPSILON);
    }));

  for (const word of ['nan', '-NaN(ind)', 'inf', '-Infinity', '1.#QNAN0', '-1,#IND00', '1e999']) {
    test(`${word} is a number, but no position`, async () => {
      const scene = await importer.open(`${TRIANGLE}v 0 ${word} 0\nf 1 2 4\n`);
      assert.deepEqual([scene.triangles.length, scene.notes], [1, [['bad-position', 6, 1]]]);
    });
  }

  for (const text of ['1,5,2,5,3,5', '1,234.5 2 3', '1.234,5 2 3', '1,234,567 2 3', ',5 ,25 ,5']) {
    test(`v ${text} is refused as ambiguous`, () =>
      assert.rejects(importer.open(`${TRIANGLE}v ${text}\n`), (error) => {
        assert.deepEqual(
          [error.code, error.file, error.line],
          ['ambiguous-commas', 'model.obj', 5],
        );
        return error.message.includes(text);
      }));
  }

  test('an unreadable vertex keeps its number', async () => {
    const scene = await importer.open(`v 1 two 3\nv 1 2\n${THREE_VERTICES}f 3 4 5\n`);
    assert.deepEqual(cornerValues(scene.triangles[0]), THREE_POSITIONS);
    assert.deepEqual(scene.notes, [['bad-number', 1, 2]]);
  });

  test('lines are counted through continuations and every line end', async () => {
    const { report } = await importer.open(`\r\n\r\ng a \\\r\nb\r\r${TRIANGLE}frobnicate 1\n`);
    const [{ code, line, message }] = report.warnings;
    assert.deepEqual([code, line], ['unknown-statement', 10]);
    assert.match(message, /"frobnicate 1"/);
  });

  test('UTF-16 without a mark opens only if it is declared', async () => {
    const files = { 'model.obj': utf16(TRIANGLE) };
    await assert.rejects(importer.open(files), { code: 'wide-text' });
    assert.equal((await importer.open(files, { encoding: 'utf-16le' })).report.triangles, 1);
  });
});
