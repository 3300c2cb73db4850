import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COMPRESSION, CORE_HEADER, writeBmp } from '../support/bmp-writer.js';
import { describeImporter } from '../support/importer.js';
import { times } from '../support/models.js';

const HEADERS = [CORE_HEADER, 16, 40, 52, 56, 64, 108, 124];
const PALETTE = times(256, (i) => [i, 255 - i, (7 * i) % 256, 255]);
const CLEAR = [0, 0, 0, 0];

/** A picture of three rows, and the pixels that it stands for. */
function picture(bits, width) {
  const palette = bits <= 8 ? PALETTE.slice(0, 2 ** bits) : [];
  const indices = times(3, (y) =>
    times(width, (x) => (37 * x + 11 * y + x * y) % (palette.length || 256)),
  );
  const wordOf = ([r, g, b, a]) => (a << 24) | (r << 16) | (g << 8) | b;
  const rows = bits <= 8 ? indices : indices.map((row) => row.map((i) => wordOf(PALETTE[i])));
  return { bmp: { bits, rows, palette }, pixels: indices.flat().map((i) => PALETTE[i]) };
}

const ARGB = [0xff0000, 0xff00, 0xff, 0xff000000];
const fields = (bits, masks, more) => ({
  bits,
  masks,
  compression: COMPRESSION.bitFields,
  ...more,
});

/** A file's settings, one pixel's word, and its colour. */
const WORDS = {
  'plain 16 bits are 555': [{ bits: 16 }, 0b0_11111_00000_10000, [255, 0, 132, 255]],
  565: [fields(16, [0xf800, 0x7e0, 0x1f]), 0b00000_111111_00001, [0, 255, 8, 255]],
  4444: [fields(16, [0xf00, 0xf0, 0xf, 0xf000], { header: 56 }), 0x8123, [17, 34, 51, 136]],
  'ten bits a channel': [fields(32, [0x3ff00000, 0xffc00, 0x3ff]), 0x3ff80000, [255, 128, 0, 255]],
  'RGBA order': [
    fields(32, [0xff000000, 0xff0000, 0xff00, 0xff], { header: 108 }),
    0x01020304,
    [1, 2, 3, 4],
  ],
  'no alpha mask': [fields(32, ARGB.slice(0, 3), { header: 124 }), 0x40010203, [1, 2, 3, 255]],
  'alpha bit fields': [
    fields(32, ARGB, { compression: COMPRESSION.alphaBitFields }),
    0x40010203,
    [1, 2, 3, 64],
  ],
  'plain 32 bits have alpha': [{ bits: 32 }, 0x40010203, [1, 2, 3, 64]],
  'alpha of zero throughout is opaque': [{ bits: 32 }, 0x010203, [1, 2, 3, 255]],
  'a gap before the pixels': [{ gap: 10 }, 0x010203, [1, 2, 3, 255]],
  'an index past the palette': [{ bits: 8, palette: PALETTE.slice(0, 2) }, 9, [0, 0, 0, 255]],
};

const [END_OF_ROW, END_OF_IMAGE] = [
  [0, 0],
  [0, 1],
];
const runs = (bits, width, height, codes) => ({
  bits,
  width,
  height,
  data: codes.flat(),
  compression: COMPRESSION[`rle${bits}`],
  palette: PALETTE.slice(0, 16),
});

/** A file and its palette indices, the top row first. */
const RUN_CODED = {
  'RLE8 runs and padded literals': [
    runs(8, 4, 2, [[4, 9], END_OF_ROW, [0, 3, 1, 2, 3, 0], [1, 4], END_OF_IMAGE]),
    [1, 2, 3, 4, 9, 9, 9, 9],
  ],
  'RLE4 alternating runs and padded literals': [
    runs(4, 6, 2, [
      [5, 0x12],
      [1, 0x30],
      END_OF_ROW,
      [0, 5, 0x45, 0x67, 0x80, 0],
      [1, 0x90],
      END_OF_IMAGE,
    ]),
    [4, 5, 6, 7, 8, 9, 1, 2, 1, 2, 1, 3],
  ],
  'skipped pixels, which are clear': [
    runs(8, 3, 2, [[1, 5], [0, 2, 1, 1], [1, 6], END_OF_IMAGE]),
    [null, null, 6, 5, null, null],
  ],
  'a run past the end of its row': [
    runs(8, 2, 2, [[200, 1], END_OF_ROW, [200, 2], END_OF_IMAGE]),
    [2, 2, 1, 1],
  ],
};

describeImporter('BMP', (importer) => {
  const decode = (bmp) => importer.decodeImage('BMP', writeBmp(bmp));

  for (const bits of [1, 2, 4, 8, 24, 32]) {
    test(`${bits} bits under every header version`, async () => {
      const { bmp, pixels } = picture(bits, 5);
      for (const header of HEADERS) {
        assert.deepEqual(await decode({ ...bmp, header }), { pixels }, `header of ${header} bytes`);
        const { format, width, height } = await importer.probeImage(writeBmp({ ...bmp, header }));
        assert.deepEqual([format, width, height], ['BMP', 5, 3]);
      }
    });

    test(`${bits} bits in both row orders, with every amount of padding`, async () => {
      for (const width of [1, 2, 3, 4, 9, 33]) {
        const { bmp, pixels } = picture(bits, width);
        for (const topFirst of [false, true])
          assert.deepEqual(await decode({ ...bmp, topFirst }), { pixels }, `width ${width}`);
      }
    });
  }

  for (const [name, [bmp, word, color]] of Object.entries(WORDS))
    test(`pixel words: ${name}`, async () =>
      assert.deepEqual(await decode({ ...bmp, rows: [[word], [word]] }), {
        pixels: [color, color],
      }));

  for (const [name, [bmp, indices]] of Object.entries(RUN_CODED))
    test(name, async () =>
      assert.deepEqual(await decode(bmp), { pixels: indices.map((i) => PALETTE[i] ?? CLEAR) }),
    );

  test('every truncation is called damaged, unless it spares all pixels', async () => {
    const samples = [
      [picture(24, 3).bmp, 3],
      [{ ...picture(4, 8).bmp, header: CORE_HEADER }, 0],
      [{ ...picture(32, 2).bmp, ...fields(32, ARGB, { header: 124 }) }, 0],
      ...Object.values(RUN_CODED).map(([bmp]) => [bmp, END_OF_IMAGE.length]),
    ];
    for (const [bmp, needlessBytes] of samples) {
      const [file, whole] = [writeBmp(bmp), await decode(bmp)];
      for (let end = 0; end < file.length; end++) {
        const expected = end < file.length - needlessBytes ? { problem: 'image-damaged' } : whole;
        const result = await importer.decodeImage('BMP', file.subarray(0, end));
        assert.deepEqual(result, expected, `${bmp.bits} bits, cut at ${end}`);
      }
    }
  });

  test('what cannot be decoded is named, and never gives wrong pixels', async () => {
    const body = { width: 2, height: 2, data: Array(32).fill(1) };
    const problems = {
      'bmp-variant': [
        { header: 64, bits: 1, compression: 3 },
        { header: 64, bits: 24, compression: 4 },
        { bits: 0, compression: 5 },
        { bits: 64 },
      ],
      'image-damaged': [
        { bits: 8 },
        fields(32, []),
        fields(32, [0, 0, 0]),
        { width: 16384, height: 16384 },
        runs(8, 16384, 16384, [END_OF_IMAGE]),
      ],
      'image-too-large': [{ width: 65536, height: 65536 }],
    };
    for (const [problem, bmps] of Object.entries(problems))
      for (const bmp of bmps) assert.deepEqual(await decode({ ...body, ...bmp }), { problem });
  });
});
