import assert from 'node:assert/strict';
import { test } from 'node:test';
import { little } from '../support/bmp-writer.js';
import { describeImporter } from '../support/importer.js';

const [PALETTED, TRUE_COLOR, GREY, RUN_LENGTH_CODED] = [1, 2, 3, 8];
const [RIGHT_TO_LEFT, TOP_FIRST] = [16, 32];

/** Two by two pixels. */
function writeTga({
  type = TRUE_COLOR,
  bits = 24,
  order = TOP_FIRST,
  id = '',
  palette = [],
  firstIndex = 0,
  data,
}) {
  const paletteFields = [little(firstIndex, 2), little(palette.length, 2), palette.length && 24];
  const header = [id.length, Math.sign(palette.length), type, paletteFields, little(0, 4)];
  const size = [little(2, 2), little(2, 2)];
  return Buffer.from([header, size, bits, order, [...Buffer.from(id)], palette, data].flat(3));
}

const [A, B, C, D] = [10, 20, 30, 40].map((red) => [red, red + 1, red + 2, 255]);
const bgr = (...colors) => colors.map(([r, g, b]) => [b, g, r]);
const grey = (level) => [level, level, level, 255];

const FILES = {
  'the top row first': [{ data: bgr(A, B, C, D) }, [A, B, C, D]],
  'the bottom row first': [{ order: 0, data: bgr(A, B, C, D) }, [C, D, A, B]],
  'right to left': [{ order: TOP_FIRST | RIGHT_TO_LEFT, data: bgr(A, B, C, D) }, [B, A, D, C]],
  'an ID field': [{ id: 'made by hand', data: bgr(A, B, C, D) }, [A, B, C, D]],
  alpha: [{ bits: 32, data: Array(4).fill([3, 2, 1, 99]) }, Array(4).fill([1, 2, 3, 99])],
  '16 bits': [
    { bits: 16, data: Array(4).fill(little(0x7c1f, 2)) },
    Array(4).fill([255, 0, 255, 255]),
  ],
  grey: [{ type: GREY, bits: 8, data: [0, 9, 99, 255] }, [0, 9, 99, 255].map(grey)],
  'a palette': [
    { type: PALETTED, bits: 8, palette: bgr(A, B, C), data: [2, 0, 1, 2] },
    [C, A, B, C],
  ],
  'runs across rows': [
    { type: TRUE_COLOR | RUN_LENGTH_CODED, data: [128 + 2, bgr(A), 0, bgr(D)] },
    [A, A, A, D],
  ],
};

describeImporter('TGA', (importer) => {
  for (const [name, [tga, pixels]] of Object.entries(FILES)) {
    test(`reads ${name}, and no truncation of it`, async () => {
      const file = writeTga(tga);
      const { format, width, height } = await importer.probeImage(file);
      assert.deepEqual([format, width, height], ['TGA', 2, 2]);
      assert.deepEqual(await importer.decodeImage('TGA', file), { pixels });
      for (let end = 0; end < file.length; end++) {
        const result = await importer.decodeImage('TGA', file.subarray(0, end));
        assert.deepEqual(result, { problem: 'image-damaged' }, `cut at ${end}`);
      }
    });
  }

  test('a palette that does not start at 0 gives no wrong pixels', async () => {
    const file = writeTga({ ...FILES['a palette'][0], firstIndex: 1, data: [1, 2, 3, 1, 0, 0] });
    assert.deepEqual(await importer.decodeImage('TGA', file), { problem: 'image-damaged' });
  });
});
