// Section planes: what they cut, what they fill, and their handles.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { facing, model, PAINTS, terrain } from '../support/browser-models.js';
import { assertColor, BLUE, GREEN, RED, WHITE } from '../support/browser-pictures.js';
import { box, torus } from '../support/browser-solids.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit', background: 'white' }, (it) => (viewer = it));
afterEach(() => setSections([]));

const SPAN = 4;
const MIDDLE = [VIEWER_SIZE.width / 2, VIEWER_SIZE.height / 2];
const cube = (half, settings) => box([-half, -half, -half], [half, half, half], settings);
const setSections = (sections) => viewer.run((it, sections) => it.setSections(sections), sections);
const sections = () => viewer.run((it) => it.sections());
const pick = (x, y, options) => viewer.run((it, args) => it.pick(...args), [x, y, options]);
const show = (obj, target = [0, 0, 0]) =>
  viewer.show(
    model(`usemtl green\n${obj}`, PAINTS),
    facing({ span: SPAN, target, projection: 'orthographic' }),
  );

/** Cuts away the camera's side of a height, with a red cap. Gives the colour at any x and y. */
async function cut(obj, z = 0, more = {}) {
  await show(obj);
  await setSections([{ axis: 'z', point: [0, 0, z], color: 'red', ...more }]);
  const picture = await viewer.screenshot({ width: 80, height: 80 });
  return Object.assign((x, y) => picture.at(0.5 + x / SPAN, 0.5 - y / SPAN), { picture });
}

test('fills a solid, also inside out, with a flipped face, or with a hairline crack', async () => {
  const cracked =
    cube(1, { without: ['left'] }) +
    box([-1.00001, -1, -1], [1, 1, 1], {
      without: ['right', 'top', 'bottom', 'front', 'back'],
    });
  for (const obj of [
    cube(1),
    cube(1, { insideOut: true }),
    cube(1, { flipped: ['top'] }),
    cracked,
  ]) {
    const { picture } = await cut(obj);
    assertClose([picture.share(RED), picture.share(GREEN)], [0.25, 0], 0.03);
  }
  assertColor((await cut(cube(1), 0, { caps: false }))(0, 0), GREEN);
});

test('fills solids that overlap or touch, and leaves cavities and holes open', async () => {
  const overlap = await cut(
    box([-1.5, -1, -1], [0.5, 1, 1]) + box([-0.5, -0.5, -2], [1.5, 0.5, 2]),
  );
  for (const x of [-1, 0, 1]) assertColor(overlap(x, 0), RED);
  const touching = await cut(box([-1, -1, -1], [0, 1, 1]) + box([0, -1, -1], [1, 1, 1]));
  for (const x of [-0.5, 0.5]) assertColor(touching(x, 0), RED);
  const hollow = await cut(cube(1.5) + cube(0.5, { insideOut: true }));
  assertColor(hollow(1, 0), RED);
  assertColor(hollow(0, 0), GREEN);
  // Of several chunks, and cut through a ring of its vertices.
  const ring = await cut(torus(1.2, 0.5, 260));
  assertColor(ring(0, 0), WHITE);
  assertClose([ring.picture.share(RED)], [(4 * Math.PI * 1.2 * 0.5) / SPAN ** 2], 0.07);
});

test('fills nothing of open surfaces, even where they meet the plane in a loop', async () => {
  for (const without of [['left'], ['front'], ['front', 'back']])
    assert.notDeepEqual((await cut(cube(1, { without })))(0, 0).slice(0, 3), RED);
  const hills = await cut(terrain(40), 0.05);
  assertColor(hills(Math.PI / 12, 0), WHITE);
  assertColor(hills(-Math.PI / 12, 0), GREEN);
});

test('keeps a face that lies in the plane, and is exact in survey coordinates', async () => {
  assertClose([(await cut(cube(1), 1)).picture.share(GREEN)], [0.25], 0.01);
  const [x, y, z] = [500000, 5400000, 300];
  await show(box([x - 50, y - 50, z - 1], [x + 50, y + 50, z]), [x, y, z]);
  await viewer.setCamera(facing({ span: 0.04, target: [x, y, z], projection: 'orthographic' }));
  await setSections([{ axis: 'y', point: [x, y + 0.01, z] }]);
  const picture = await viewer.screenshot({ width: 40, height: 40 });
  assertColor(picture.pixel(20, 8), WHITE);
  assertColor(picture.pixel(20, 12), GREEN);
});

test('several planes cut each other, in every display', async () => {
  await show(cube(1));
  await setSections([
    { axis: 'z', color: 'red' },
    { axis: '-x', color: 'blue' },
  ]);
  for (const display of ['unlit', 'shaded', 'wireframe', 'edges', 'normals', 'uv', 'facing']) {
    await viewer.set({ display });
    const picture = await viewer.screenshot({ width: 40, height: 40 });
    const left = picture.pixels.filter((_, i) => i % 40 < 18);
    assert.ok(
      left.every((pixel) => pixel.join() === '255,255,255,255'),
      display,
    );
    assert.ok(picture.share(WHITE) < 0.98, display);
  }
  await viewer.set({ display: 'unlit' });
  await viewer.setCamera({ eye: [-5, 0, -0.5], target: [0, 0, -0.5] });
  assertColor((await viewer.screenshot()).center, BLUE);
});

test('what is cut away casts no shadow', async () => {
  await show(`o floor\n${box([-2, -2, -1], [2, 2, 0])}o lid\n${box([-1, -1, 0.5], [1, 1, 1])}`);
  await viewer.set({ display: 'shaded' });
  const shaded = await viewer.screenshot();
  await viewer.run((it) => it.hide('lid'));
  const bare = await viewer.screenshot();
  await viewer.run((it) => it.show());
  await setSections([{ axis: 'z', point: [0, 0, 0.25] }]);
  assert.ok(shaded.difference(bare) > 0.01);
  assert.equal((await viewer.screenshot()).difference(bare), 0);
});

test('a pick meets the cap, snaps to its corners, and passes what is cut away or hidden', async () => {
  await cut(`o outer\n${cube(1)}o far\n${box([-2, -2, -4], [2, 2, -3])}`, 0.25);
  const hit = await pick(...MIDDLE);
  assertClose([...hit.point, ...hit.normal, hit.part], [0, 0, 0.25, 0, 0, 1, 0], 1e-9);
  const unit = VIEWER_SIZE.height / SPAN;
  const corner = await pick(MIDDLE[0] + unit - 3, MIDDLE[1] - unit + 3, { snap: true });
  assertClose(corner.point, [1, 1, 0.25], 1e-9);
  await viewer.run((it) => it.hide('outer'));
  assertClose((await pick(...MIDDLE)).point, [0, 0, -3], 1e-9);
  assertColor((await viewer.screenshot()).center, GREEN);
  await viewer.run((it) => it.show());
});

test('its handles slide, tilt and flip it, by mouse, touch and keys', async () => {
  await show(cube(1));
  await setSections([{ axis: 'x' }]);
  await viewer.run((it) => it.rendered());
  const { page } = viewer;
  await page.mouse.move(...MIDDLE);
  await page.mouse.down();
  await page.mouse.move(MIDDLE[0] + 15, MIDDLE[1] + 9, { steps: 3 });
  await page.mouse.up();
  const [dragged] = await sections();
  assertClose([...dragged.point, ...dragged.range], [0.4, 0, 0, -1.4, 0.6], 1e-6);

  await viewer.run((it) => it.rendered());
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: xs.map((x) => ({ x: MIDDLE[0] + x, y: MIDDLE[1] })),
    });
  await touch('touchStart', 15);
  await touch('touchMove', -15);
  await touch('touchEnd');
  assertClose((await sections())[0].point, [-0.4, 0, 0], 1e-6);

  await page.getByRole('button', { name: 'Slide section 1' }).press('PageDown');
  await page.getByRole('button', { name: 'Tilt section 1' }).press('PageUp');
  const [tilted] = await sections();
  assertClose([tilted.point[0], tilted.normal[0]], [-0.6, Math.cos(Math.PI / 18)], 1e-6);
  await page.keyboard.press('Enter');
  assert.equal((await sections())[0].normal[0], -tilted.normal[0]);
});

test('a call that is not awaited counts for the next', async () => {
  await show(cube(1));
  const listed = await viewer.run((it) => (it.setSections([{ axis: 'y' }]), it.sections()));
  assert.deepEqual(listed[0].normal, [0, 1, 0]);
});

test('a bad section changes nothing, and another model starts uncut', async () => {
  await cut(cube(1));
  for (const bad of [[{}], [{ normal: [0, 0, 0] }], [{ axis: 'w' }], [{ axis: 'x', at: 1 }], 'x'])
    await assert.rejects(setSections(bad));
  await assert.rejects(setSections(Array(7).fill({ axis: 'x' })), /6 at most/);
  assert.equal((await sections()).length, 1);
  await viewer.load({ 'other.obj': cube(1) });
  assert.deepEqual(await sections(), []);
});
