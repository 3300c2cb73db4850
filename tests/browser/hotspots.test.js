// HTML that is pinned to points of the model.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, model, pane, terrain } from '../support/browser-models.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit' }, (it) => (viewer = it));

const MIDDLE = [VIEWER_SIZE.width / 2, VIEWER_SIZE.height / 2];

/** Replaces the hotspots with buttons at these positions. */
const pin = (...positions) =>
  viewer.run((element, positions) => {
    const button = (position) => `<button slot="hotspot" data-position="${position}">·</button>`;
    element.innerHTML = positions.map(button).join('');
  }, positions);

const read = () =>
  viewer.run(async (element) => {
    await element.rendered();
    return [...element.children].map((child) => {
      const { x, y, width, height } = child.getBoundingClientRect();
      const isSeen = child.checkVisibility({ visibilityProperty: true });
      return { state: child.dataset.state, isSeen, at: [x + width / 2, y + height / 2] };
    });
  });

async function assertStates(...states) {
  const got = (await read()).map(({ state, isSeen }) => [state, isSeen]);
  assert.deepEqual(
    got,
    states.map((state) => [state, state === 'visible']),
  );
}

test('their code is fetched for the first one, which waits for a model', async () => {
  const isFetched = () =>
    viewer.run(() => performance.getEntries().some(({ name }) => name.includes('plinth-full')));
  await viewer.camera();
  assert.equal(await isFetched(), false);
  await pin('0 0 0');
  await assertStates('outside');
  assert.equal(await isFetched(), true);
  await viewer.load({ 'a.obj': pane() });
  await assertStates('visible');
});

for (const projection of ['perspective', 'orthographic']) {
  test(`they follow the ${projection} camera, and hide behind the model`, async () => {
    await viewer.show({ 'a.obj': pane() }, facing({ span: 3, projection }));
    await pin('1 0.5 0', '0, 0, 0.5', '0 0 -0.5', '1.5 0 -0.5', '9 0 0', '0 0', 'a b c');
    await assertStates(
      'visible',
      'visible',
      'occluded',
      'visible',
      'outside',
      'outside',
      'outside',
    );
    assertClose((await read())[0].at, [MIDDLE[0] + 50, MIDDLE[1] - 25], 0.1);
    await viewer.setCamera(facing({ span: 3, projection, fromBehind: true }));
    await assertStates(
      'visible',
      'occluded',
      'visible',
      'visible',
      'outside',
      'outside',
      'outside',
    );
    assertClose((await read())[0].at, [MIDDLE[0] - 50, MIDDLE[1] - 25], 0.1);
  });
}

test('one behind the eye is outside, and what is behind the eye hides none', async () => {
  await viewer.show({ 'a.obj': pane() + pane({ center: [0, 0, 9] }) }, facing());
  await pin('0 0 0', '0 0 8');
  await assertStates('visible', 'outside');
});

test('glass and culled faces hide nothing', async () => {
  const panes =
    pane({ material: 'glass' }) + pane({ material: 'wall', center: [0, 0, -1], isReversed: true });
  await viewer.show(model(panes, { glass: 'd 0.5', wall: 'Kd 1 1 1' }), facing());
  await pin('0 0 -0.5', '0 0 -2');
  await assertStates('visible', 'occluded');
  await viewer.set({ cullBackFaces: true });
  await assertStates('visible', 'visible');
});

test('they move with their own model, and hide behind another, in survey coordinates', async () => {
  const far = [500_000, 5_400_000, 0];
  await viewer.show({ 'a.obj': pane({ center: far }), 'b.obj': pane() }, facing({ target: far }));
  await pin(far.join(' '), '0 0 0');
  await viewer.run(({ lastChild }) => void (lastChild.dataset.model = 1));
  await assertStates('visible', 'outside');
  const position = [far[0] + 0.1, far[1], 1];
  await viewer.run(
    (element, position) => element.place(1, { position, rotation: [0, 20, 0] }),
    position,
  );
  await assertStates('occluded', 'visible');
});

test('every chunk of a large model can hide one, and none on its surface is hidden', async () => {
  await viewer.show({ 'a.obj': terrain(300) }, facing({ span: 3 }));
  const places = [-0.9, -0.3, 0.3, 0.9].map((y) => [0.2, y, 0.1 * Math.sin(1.2) * Math.cos(5 * y)]);
  await pin(...places.flatMap(([x, y, z]) => [`${x} ${y} ${z.toFixed(3)}`, `${x} ${y} -0.2`]));
  await assertStates(...places.flatMap(() => ['visible', 'occluded']));
});

test('a new position takes effect unasked, and a hotspot keeps its clicks and keys', async () => {
  await viewer.show({ 'a.obj': pane() }, facing());
  await pin('0 0 -1');
  await assertStates('occluded');
  await viewer.run(({ firstChild }) => {
    firstChild.dataset.position = '0 0 0';
    firstChild.onclick = () => firstChild.append('!');
  });
  const button = viewer.page.locator('[slot=hotspot]');
  await button.click();
  await button.press('Space');
  assert.equal(await button.textContent(), '·!!');
  assert.deepEqual(await viewer.camera(), facing());
});
