// What is under a point of the view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, pane, terrain } from '../support/browser-models.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit' }, (it) => (viewer = it));

const SPAN = 4;
/** Where a point of the target's plane is, for `facing({ span: SPAN })`. */
const pixelOf = (x, y) => [
  VIEWER_SIZE.width / 2 + (x * VIEWER_SIZE.height) / SPAN,
  VIEWER_SIZE.height / 2 - (y * VIEWER_SIZE.height) / SPAN,
];
const show = (obj, settings) => viewer.show({ 'a.obj': obj }, facing({ span: SPAN, ...settings }));
const pick = (at, options) => viewer.run((it, args) => it.pick(...args), [...at, options]);
const beside = ([x, y], pixels) => [x + pixels, y];

test('gives the nearest face, with its part, in both projections and far from the origin', async () => {
  for (const target of [
    [0, 0, 0],
    [500000, 5400000, 300],
  ]) {
    for (const projection of ['perspective', 'orthographic']) {
      const behind = [target[0], target[1], target[2] - 1];
      await show(`o far\n${pane({ center: behind })}o near\n${pane({ center: target })}`, {
        target,
        projection,
      });
      const { point, ...rest } = await pick(pixelOf(0.5, -0.25));
      assertClose(point, [target[0] + 0.5, target[1] - 0.25, target[2]], 1e-7);
      assert.deepEqual(rest, { normal: [0, 0, 1], model: 0, part: 1, material: 0, snapped: false });
      assert.equal(await pick(pixelOf(1.5, 0)), null);
    }
  }
});

test('follows place, and passes through culled faces', async () => {
  await show(pane({ isReversed: true }) + pane({ center: [0, 0, -1] }));
  assertClose((await pick(pixelOf(0, 0))).point, [0, 0, 0], 1e-9);
  await viewer.set({ cullBackFaces: true });
  await viewer.run((it) => it.place(0, { position: [0, 0, -2], scale: [-1, 1, 1] }));
  assertClose((await pick(pixelOf(0, 0))).point, [0, 0, -3], 1e-9);
  await viewer.set({ cullBackFaces: false });
});

test('finds a surface of several chunks everywhere, also on its edges and vertices', async () => {
  await show(terrain(320), { projection: 'orthographic' });
  for (let step = -9; step <= 9; step++) {
    const [x, y] = [step / 10, -step / 10];
    const { point } = await pick(pixelOf(x, y));
    assertClose(point, [x, y, 0.1 * Math.sin(6 * x) * Math.cos(5 * y)], 1e-5);
  }
});

test('snaps to a vertex that can be seen, also from beside the model', async () => {
  await show(pane() + pane({ center: [0, 0, -0.5], side: 1 }), { projection: 'orthographic' });
  const corner = await pick(beside(pixelOf(1, 1), 6), { snap: true });
  assert.deepEqual([corner.point, corner.snapped], [[1, 1, 0], true]);
  assert.equal(await pick(beside(pixelOf(1, 1), 6), { snap: 4 }), null);
  const overHidden = await pick(pixelOf(0.5, 0.5), { snap: true });
  assert.deepEqual([overHidden.point[2], overHidden.snapped], [0, false]);
});

test('finds lines and points within a few pixels, unless a face hides them', async () => {
  const marks = 'v -2 0 0\nv 2 0 0\nl -2 -1\nv 1.5 1 0\nv 0 0.5 -1\np -1 -2\n';
  await show(`o wall\n${pane()}o marks\n${marks}`, { projection: 'orthographic' });
  const [x, y] = pixelOf(0.25, 0);
  const line = await pick([x, y + 3]);
  assertClose(line.point, [0.25, 0, 0], 1e-9);
  assert.deepEqual([line.part, line.normal], [1, null]);
  assert.deepEqual((await pick(beside(pixelOf(1.5, 1), 3))).point, [1.5, 1, 0]);
  assert.equal(await pick(beside(pixelOf(1.5, 1), 8)), null);
  assert.equal((await pick(pixelOf(0, 0.5))).part, 0);
});

test('a click sends a pick event, and a drag does not', async () => {
  await show(pane());
  const events = await viewer.record('pick');
  const missed = await viewer.expectEvent('pick', { hit: null });
  const { mouse } = viewer.page;
  await mouse.click(...pixelOf(0, 0));
  await mouse.down();
  await mouse.move(...beside(pixelOf(0, 0), 20));
  await mouse.up();
  await mouse.click(2, 2);
  await missed();
  const [first, ...others] = await events();
  assertClose(first.hit.point, [0, 0, 0], 1e-9);
  assert.equal(others.length, 1);
});

test('refuses a place that is no number', () => assert.rejects(pick(['left', 1]), /finite/));
