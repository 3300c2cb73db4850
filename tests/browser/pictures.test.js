// Sizes, projections and edges, on screen and in screenshots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, model, PAINTS, pane, paneOf, texturedPane } from '../support/browser-models.js';
import {
  assertColor,
  assertQuarters,
  BLACK,
  GREEN,
  RED,
  WHITE,
} from '../support/browser-pictures.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit', background: 'black' }, (it) => (viewer = it));

const sizeOf = ({ width, height }) => [width, height];

test('a slanting edge is antialiased', async () => {
  await viewer.show(paneOf('Kd 1 1 1'), { ...facing({ span: 3 }), up: [0.2, 1, 0] });
  const picture = await viewer.screenshot();
  const between = (1 - picture.share(WHITE) - picture.share(BLACK)) * picture.width ** 2;
  assert.ok(between > 50, `${between} pixels are partly covered`);
});

test('an orthographic picture does not shrink with distance', async () => {
  const near = pane({ material: 'red', side: 0.5, center: [-0.5, 0, 1] });
  const far = pane({ material: 'green', side: 0.5, center: [0.5, 0, -5] });
  await viewer.show(model(near + far, PAINTS), facing({ projection: 'orthographic' }));
  const picture = await viewer.screenshot();
  assert.deepEqual([picture.share(RED), picture.share(GREEN)], [1 / 16, 1 / 16]);
});

test("a screenshot has the size asked for, and the camera's vertical field of view", async () => {
  await viewer.show(paneOf(PAINTS.red), facing({ span: 4 }));
  const wide = await viewer.screenshot({ width: 160, height: 40 });
  assert.deepEqual(sizeOf(wide), [160, 40]);
  assert.equal(wide.share(RED), 20 ** 2 / (160 * 40));
  assert.deepEqual(sizeOf(await viewer.screenshot({})), sizeOf(VIEWER_SIZE));
  assert.deepEqual(sizeOf(await viewer.screenshot({ width: 40 })), [40, 30]);
  assert.deepEqual(sizeOf(await viewer.screenshot({ height: 30 })), [40, 30]);
  for (const width of [0, 1.5, 1e6]) await assert.rejects(viewer.screenshot({ width }), /whole/);
});

for (const [width, height] of [
  [2200, 16],
  [16, 2200],
]) {
  test(`the tiles of a ${width} × ${height} screenshot join without a seam`, async () => {
    // The pane covers all but 50 pixels at each end, so its edges lie in different tiles.
    await viewer.show(paneOf(PAINTS.red), facing({ span: (2 * height) / 2100 }));
    const picture = await viewer.screenshot({ width, height });
    assert.deepEqual(sizeOf(picture), [width, height]);
    assert.equal(picture.share(RED), 2100 / 2200);
    const along = (step) => (width > height ? picture.pixel(step, 8) : picture.pixel(8, step));
    for (const step of [49, 2150]) assertColor(along(step), BLACK);
  });
}

test('a transparent screenshot has straight alpha', async () => {
  await viewer.show(paneOf('Kd 1 0.4 0\nd 0.5'), facing({ span: 4 }));
  const picture = await viewer.screenshot({ width: 32, height: 32, transparent: true });
  assert.equal(picture.pixel(0, 0)[3], 0);
  assertColor(picture.at(0.4, 0.4), [255, 102, 0, 128]);
});

test('the background takes any CSS colour, and lets the page through if transparent', async () => {
  await viewer.show(paneOf(PAINTS.red), facing({ span: 4 }));
  await viewer.set({ background: 'hsl(120 100% 25%)' });
  assertColor((await viewer.onScreen()).pixel(0, 0), [0, 128, 0]);
  await viewer.set({ background: 'transparent' });
  assertColor((await viewer.onScreen()).pixel(0, 0), WHITE);
});

test('a screenshot leaves the screen as it was', async () => {
  await viewer.show(texturedPane(), facing());
  const before = await viewer.onScreen();
  await viewer.screenshot({ width: 20, height: 90, transparent: true });
  assertQuarters(before);
  assert.equal((await viewer.onScreen()).difference(before), 0);
});

test('the canvas has a pixel for each of the device, and follows a resize', async () => {
  const dense = await session.openViewer({
    deviceScaleFactor: 2,
    attributes: 'display="unlit" background="black"',
  });
  const hasCanvasOf = (element, size) => {
    const { width, height } = element.shadowRoot.querySelector('canvas');
    return `${[width, height]}` === `${size}`;
  };
  await dense.show(paneOf(PAINTS.red), facing({ span: 4 }));
  await dense.until(hasCanvasOf, [2 * VIEWER_SIZE.width, 2 * VIEWER_SIZE.height]);

  await dense.run(({ style }) => void Object.assign(style, { width: '300px', height: '60px' }));
  await dense.until(hasCanvasOf, [600, 120]);
  assertClose((await dense.onScreen()).share(RED), 60 ** 2 / (600 * 120), 0.002);
});
