import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LIMITS } from '../../web/loader/worker/limits.js';
import { texelCap } from '../../web/loader/worker/textures.js';
import {
  ADD_EXIF,
  plainPng,
  png,
  quartersAs,
  quartersGif,
  quartersPng,
  quartersTga,
} from '../support/browser-images.js';
import { facing, model, pane, paneOf } from '../support/browser-models.js';
import {
  assertColor,
  assertQuarters,
  BLACK,
  BLUE,
  GREEN,
  RED,
  WHITE,
  YELLOW,
} from '../support/browser-pictures.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

let viewer;
shareViewer(useBrowser(), { display: 'unlit', background: 'black' }, (it) => (viewer = it));

/** Every image is named as a PNG, since the content decides the format. */
async function pictureOf(image, options = '') {
  const files = paneOf(`map_Kd ${options} skin.png`, { 'skin.png': image });
  assert.deepEqual((await viewer.show(files, facing())).warnings, []);
  return viewer.screenshot();
}

for (const [format, write] of Object.entries({
  PNG: quartersPng,
  GIF: quartersGif,
  TGA: quartersTga,
})) {
  test(`a ${format} is the right way up`, async () => assertQuarters(await pictureOf(write())));
}

for (const [type, addExif] of Object.entries(ADD_EXIF)) {
  test(`EXIF does not turn an ${type}`, async () => {
    assertQuarters(await pictureOf(addExif(await quartersAs(viewer, type))));
  });
}

test('-o shifts the image', async () => {
  assertQuarters(await pictureOf(quartersPng(), '-o 0.5 0'), [GREEN, RED, YELLOW, BLUE]);
  assertQuarters(await pictureOf(quartersPng(), '-o 0 0.5'), [BLUE, YELLOW, RED, GREEN]);
});

test('-s scales it from the bottom left', async () => {
  assertQuarters(await pictureOf(quartersPng(), '-s 0.5 1'), [RED, RED, BLUE, BLUE]);
  assertQuarters(await pictureOf(quartersPng(), '-s 1 0.5'), [BLUE, YELLOW, BLUE, YELLOW]);
});

test('-clamp draws out its edge in place of repeating it', async () => {
  const picture = await pictureOf(quartersPng(), '-clamp on -o 0.5 0');
  assertQuarters(picture, [GREEN, GREEN, YELLOW, YELLOW]);
});

test('-mm gives it a base and a gain', async () => {
  assertColor((await pictureOf(plainPng([0, 100, 200]), '-mm 0.2 0.5')).center, [51, 101, 151]);
});

test('a fine pattern far away averages in linear light, without moire', async () => {
  const stripes = png((x) => (x % 2 ? WHITE : BLACK), 256);
  const picture = await pictureOf(stripes, '-s 1.37 1.37');
  assert.equal(picture.share([188, 188, 188], 4), 1);
});

test('a face without UVs takes the colour of its material, not of one texel', async () => {
  const mapped = pane({ material: 'skin', center: [-0.5, 0, 0], side: 1 });
  const bare = pane({ center: [0.5, 0, 0], side: 1, hasUvs: false });
  const materials = { skin: 'Kd 1 1 0\nmap_Kd skin.png' };
  await viewer.show(model(mapped + bare, materials, { 'skin.png': plainPng(RED) }), facing());
  const picture = await viewer.screenshot();
  assertColor(picture.at(0.25, 0.5), RED);
  assertColor(picture.at(0.75, 0.5), YELLOW);
});

test('a damaged image costs only itself', async () => {
  const files = paneOf('Kd 0 1 0\nmap_Kd a.png', { 'a.png': quartersPng().subarray(0, 40) });
  const { warnings } = await viewer.show(files, facing());
  assert.deepEqual(
    warnings.map(({ code, file }) => [code, file]),
    [['image-damaged', 'a.png']],
  );
  assertColor((await viewer.screenshot()).center, GREEN);
});

test('within the texture budget, no image is scaled', () => {
  assert.equal(texelCap([8192 ** 2, 8192 ** 2, 4096 ** 2]), Infinity);
});

test('over it, small images stay whole and the large share the rest alike', () => {
  const [small, large] = [Array(30).fill(1024 ** 2), Array(20).fill(8192 ** 2)];
  const sizes = [...large, 16384 ** 2, ...small];
  const cap = texelCap(sizes);
  assert.ok(cap > small[0] && cap < large[0]);
  const texels = sizes.reduce((sum, size) => sum + Math.min(size, cap), 0);
  const bytesWithMipmaps = (texels * 4 * 4) / 3;
  assertClose(bytesWithMipmaps, LIMITS.textureBytes, 1);
});
