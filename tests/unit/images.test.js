import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { little, markedImage, markOf, writeBmp } from '../support/bmp-writer.js';
import { describeImporter } from '../support/importer.js';
import { paint, paintedTriangle, times } from '../support/models.js';

const big = (value, size) => little(value, size).reverse();
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

const PNG_HEADER_END = 33;
function png({ colorType = 2, chunk } = {}) {
  const file = PNG.sync.write(new PNG({ width: 30, height: 20 }), { colorType });
  const added = chunk ? bytes(big(6, 4), chunk, 'six b.', 'sum.') : '';
  return bytes(file.subarray(0, PNG_HEADER_END), added, file.subarray(PNG_HEADER_END));
}

const segment = (marker, body) => bytes([0xff, marker], big(body.length + 2, 2), body);
const frame = (marker, width, height) =>
  segment(marker, bytes([8], big(height, 2), big(width, 2), [1, 1, 17, 0]));
const jpeg = (...segments) => bytes([0xff, 0xd8], ...segments, [0xff, 0xd9]);
const EXIF = segment(0xe1, bytes('Exif\0\0', jpeg(frame(0xc0, 3, 2))));
const webp = (tag, ...body) => bytes('RIFF\0\0\0\0WEBP', tag, '\0\0\0\0', ...body);
const extent = (width, height) => bytes(big(20, 4), 'ispe\0\0\0\0', big(width, 4), big(height, 4));

/** Files of 30 by 20 pixels, with their format and whether their header says they are opaque. */
const HEADERS = {
  'an RGB PNG': [png(), 'PNG', true],
  'an RGBA PNG': [png({ colorType: 6 }), 'PNG', false],
  'a PNG with a clear colour': [png({ chunk: 'tRNS' }), 'PNG', false],
  'a JPEG with a thumbnail and tables first': [
    jpeg(EXIF, segment(0xc4, Buffer.alloc(20)), [0xff], frame(0xc2, 30, 20)),
    'JPEG',
    true,
  ],
  'a JPEG with 300 KB of previews first': [
    jpeg(...times(5, () => segment(0xe2, Buffer.alloc(60_000))), frame(0xc0, 30, 20)),
    'JPEG',
    true,
  ],
  'a GIF': [bytes('GIF89a', little(30, 2), little(20, 2)), 'GIF', false],
  'a lossy WebP': [webp('VP8 ', '\0\0\0\x9d\x01\x2a', little(30, 2), little(20, 2)), 'WebP', false],
  'a lossless WebP': [webp('VP8L', '/', little(29 | (19 << 14), 4)), 'WebP', false],
  'an extended WebP': [webp('VP8X', '\0\0\0\0', little(29, 3), little(19, 3)), 'WebP', false],
  'an AVIF with a thumbnail': [
    bytes('\0\0\0\x0cftypavif', extent(3, 2), extent(30, 20)),
    'AVIF',
    false,
  ],
};

const alphas = (...levels) => levels.map((level) => [0, 0, 0, level]);
const SURVEYS = {
  'opaque pixels': [alphas(255, 252), []],
  'unused alpha': [alphas(0, 0), ['blank alpha']],
  'a cut-out with a smoothed edge': [
    alphas(...times(21, (i) => 128 + 127 * Math.sign(i - 10))),
    ['alpha'],
  ],
  glass: [alphas(100, 100, 255), ['alpha', 'soft alpha']],
  'a height map': [
    [
      [128, 128, 128, 255],
      [200, 200, 200, 255],
    ],
    ['soft shades'],
  ],
  'a normal map': [
    [
      [128, 128, 255, 255],
      [200, 128, 232, 255],
    ],
    ['soft shades', 'normal map'],
  ],
};

describeImporter('images', (importer) => {
  const openWith = (image, options) =>
    importer.open(
      { 'model.obj': paintedTriangle(), 'model.mtl': paint('map_Kd map.jpg'), 'map.jpg': image },
      options,
    );

  for (const [name, [file, format, opaque]] of Object.entries(HEADERS)) {
    test(`probes ${name}`, async () => {
      assert.deepEqual(await importer.probeImage(file), { format, width: 30, height: 20, opaque });
      for (let end = 0; end < Math.min(file.length, 80); end++) {
        const { width, height } = await importer.probeImage(file.subarray(0, end));
        assert.ok(width <= 30 && height <= 20, `cut at ${end}`);
      }
    });
  }

  for (const [name, [pixels, traits]] of Object.entries(SURVEYS))
    test(`recognises ${name}`, async () =>
      assert.deepEqual(await importer.surveyImage(pixels), traits));

  test('the browser is not shown EXIF, whose rotation it would apply', async () => {
    const shown = async (image) =>
      Buffer.from((await openWith(image)).material.maps.diffuse.texture.file);
    assert.deepEqual(await shown(jpeg(EXIF, frame(0xc0, 30, 20))), jpeg(frame(0xc0, 30, 20)));
    assert.deepEqual(await shown(png({ chunk: 'eXIf' })), png());
  });

  test('the content decides the format', async () =>
    assert.equal(markOf((await openWith(markedImage(7))).material), 7));

  test("an image over the GPU's limit is scaled down, with a note", async () => {
    const scene = await openWith(writeBmp({ rows: [Array(20).fill(0)] }), { maxTextureSize: 8 });
    assert.deepEqual(
      [scene.material.maps.diffuse.texture.width, scene.codes],
      [8, ['image-scaled']],
    );
  });

  test('a bad image costs only the texture, and its cause is named', async () => {
    const images = [
      ['', 'empty'],
      ['version https://git-lfs.github.com/spec/v1\n', 'lfs'],
      ['II*\0 and so on', 'image-format'],
      [png().subarray(0, 18), 'image-damaged'],
      [markedImage(1).subarray(0, 55), 'image-damaged'],
      [jpeg(frame(0xc0, 16385, 16384)), 'image-too-large'],
    ];
    for (const [image, expected] of images) {
      const { report, material } = await openWith(image);
      assert.deepEqual(
        report.warnings.map(({ code, file }) => [code, file]),
        [[expected, 'map.jpg']],
      );
      assert.deepEqual([report.triangles, report.textures, material.maps], [1, 0, {}]);
    }
  });
});
