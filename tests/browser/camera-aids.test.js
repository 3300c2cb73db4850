// Eased moves, the axis gizmo and the pivot.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { facing, pane } from '../support/browser-models.js';
import { assertClose, scale } from '../support/browser-vectors.js';
import { useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
const START = { ...facing(), eye: [2, 3, 6] };
const DISTANCE = 7;

let viewer, page;
beforeEach(async () => {
  if (!viewer) {
    viewer = await session.openViewer({ lasts: true, hasTouch: true, attributes: 'gizmo active' });
    page = viewer.page;
    await viewer.load({ 'pane.obj': pane() });
    await viewer.run((element) => element.equip());
  }
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await viewer.set({ up: 'auto', gizmo: true, autoRotate: false });
  await viewer.setCamera(START);
  await viewer.camera();
});

const end = (side) => page.getByRole('button', { name: `View from the ${side}` });

/** Runs in the page. Gives the eye just after a move has begun, and how the move ended. */
async function move(element, changes) {
  const moving = element.moveCamera(changes);
  for (let turn = 0; turn < 10; turn++) await null;
  return { early: element.camera.eye, hasArrived: await moving, late: element.camera.eye };
}

test('a move takes time and ends exactly, even while the model turns', async () => {
  const eye = [-4, 1, 2];
  assert.deepEqual(await viewer.run(move, { eye }), {
    early: START.eye,
    hasArrived: true,
    late: eye,
  });
  await viewer.set({ autoRotate: true });
  assert.deepEqual((await viewer.run(move, { eye: START.eye })).late, START.eye);
});

test('with reduced motion a move is made at once', async () => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assert.deepEqual((await viewer.run(move, { eye: [-4, 1, 2] })).early, [-4, 1, 2]);
});

test('input, or a camera that is assigned, ends a move', async () => {
  const outcomes = await viewer.run(async (element) => {
    const interrupted = async (interrupt) => {
      const moving = element.moveCamera({ eye: [-40, 1, 2] });
      await new Promise((resolve) => setTimeout(resolve));
      await interrupt();
      return moving;
    };
    const surface = element.shadowRoot.querySelector('#surface');
    const wheel = () => {
      surface.dispatchEvent(new WheelEvent('wheel', { deltaY: 50 }));
      return element.rendered();
    };
    const assign = () => (element.camera = { eye: [0, 0, 9], target: [0, 0, 0] });
    return [await interrupted(wheel), await interrupted(assign), element.camera.eye];
  });
  assert.deepEqual(outcomes, [false, false, [0, 0, 9]]);
});

test('a bad camera or side is refused, and nothing moves', async () => {
  const codes = await viewer.run((element) =>
    Promise.all(
      [element.moveCamera({ fov: 0 }), element.viewFrom('above')].map((moving) =>
        moving.catch(({ code }) => code),
      ),
    ),
  );
  assert.deepEqual(codes, ['bad-argument', 'bad-argument']);
  assert.deepEqual(await viewer.camera(), START);
});

test('F and Home glide to where frame() and resetView() jump', async () => {
  const framed = await viewer.run((element) => (element.frame(), element.camera));
  await viewer.setCamera(START);
  const early = await viewer.run((element) => {
    element.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyF' }));
    return element.camera;
  });
  assert.deepEqual([early, await viewer.camera()], [START, framed]);
  await page.locator('plinth-viewer').press('Home');
  assert.deepEqual(await viewer.camera(), START);
});

test('with refit, a framed view follows the shape of the element, and no other does', async () => {
  const resize = async (width) => {
    await viewer.run((element, width) => {
      element.style.width = width;
      return new Promise((resolve) => new ResizeObserver(resolve).observe(element));
    }, width);
    return viewer.camera();
  };
  await viewer.set({ refit: true });
  assert.deepEqual(await resize('50px'), START);
  const narrow = await viewer.run((element) => (element.frame(), element.camera));
  await viewer.camera();
  const wide = await resize('');
  assert.ok(wide.eye[2] < narrow.eye[2] / 1.5);
  assertClose((await resize('50px')).eye, narrow.eye);
  await viewer.set({ refit: false });
  assertClose((await resize('')).eye, narrow.eye);
});

test("the gizmo's keys give the six views, for either up axis", async () => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const views = {
    y: { right: [1, 0, 0], top: [0, 1, 0], front: [0, 0, 1] },
    z: { right: [1, 0, 0], top: [0, 0, 1], front: [0, -1, 0] },
  };
  const opposites = { right: 'left', top: 'bottom', front: 'back' };
  for (const [up, sides] of Object.entries(views)) {
    await viewer.set({ up });
    await viewer.setCamera(START);
    for (const [side, direction] of Object.entries(sides)) {
      await end(side).press('Enter');
      assertClose((await viewer.camera()).eye, scale(direction, DISTANCE));
      await end(opposites[side]).press('Enter');
      assertClose((await viewer.camera()).eye, scale(direction, -DISTANCE));
    }
  }
});

test('the gizmo follows the view, takes a click or a tap, and flips on the second', async () => {
  const changed = await viewer.expectEvent('camera-change', { byUser: true });
  await end('front').click();
  assertClose((await viewer.camera()).eye, [0, 0, DISTANCE]);
  await changed();
  const [front, right, top] = await Promise.all(
    ['front', 'right', 'top'].map((side) => end(side).boundingBox()),
  );
  assert.ok(right.x > front.x && right.y === front.y && top.y < front.y && top.x === front.x);
  await end('front').tap();
  assertClose((await viewer.camera()).eye, [0, 0, -DISTANCE]);
  await viewer.set({ gizmo: false });
  assert.equal(await end('front').count(), 0);
});

test('a double click or double tap on the model sets the pivot, and a single one does not', async () => {
  await viewer.set({ gizmo: false });
  const camera = facing({ span: 3 });
  const [x, y] = [VIEWER_SIZE.width / 2 + 25, VIEWER_SIZE.height / 2 + 25];
  const devtools = await page.context().newCDPSession(page);
  /** With times of its own, so that a busy machine cannot pull two taps apart. */
  async function tap(timestamp) {
    const send = (type, touchPoints) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await send('touchStart', [{ x, y }]);
    await send('touchEnd', []);
  }
  const now = Date.now() / 1000;
  await viewer.setCamera(camera);
  await tap(now - 2);
  await tap(now - 1);
  assert.deepEqual(await viewer.camera(), camera);

  for (const again of [() => tap(now - 0.8), () => page.mouse.dblclick(x, y)]) {
    await viewer.setCamera(camera);
    await again();
    await viewer.until((element) => element.camera.target[0] > 0);
    const { eye, target } = await viewer.camera();
    assertClose([eye, target], [0.5, -0.5, camera.eye[2], 0.5, -0.5, 0]);
  }
});
