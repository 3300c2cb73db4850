// Real keys, mouse and touch on the app's page.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { openApp } from '../support/browser-app.js';
import { facing, pane } from '../support/browser-models.js';
import {
  add,
  assertClose,
  length,
  radians,
  scale,
  subtract,
  unit,
} from '../support/browser-vectors.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const START = facing({ span: 4 });
const LOOK_PER_PIXEL = 0.003;
let viewer, mouse, keyboard, box, middle;

beforeEach(async () => {
  viewer ??= await openApp(session, { lasts: true, hasTouch: true });
  ({ mouse, keyboard } = viewer.page);
  await viewer.set({ controls: 'orbit', speed: 1, display: 'unlit' });
  await viewer.show({ 'a.obj': pane() }, START);
  box = await viewer.page.locator('plinth-viewer').boundingBox();
  middle = [box.x + box.width / 2, box.y + box.height / 2];
});

const viewOf = ({ eye, target }) => subtract(target, eye);
const yawOf = (camera) => Math.atan2(viewOf(camera)[0], -viewOf(camera)[2]);
const pitchOf = (camera) => Math.asin(unit(viewOf(camera))[1]);

/** Where a point is on the page. The camera must look along -Z. */
function placeOf(point, { eye }) {
  const [x, y, z] = subtract(point, eye);
  return add(middle, scale([x, -y], box.height / 2 / Math.tan(radians(45 / 2)) / -z));
}

async function drag(button, by) {
  await mouse.move(...middle);
  await mouse.down({ button });
  await mouse.move(...add(middle, by), { steps: 2 });
  await mouse.up({ button });
  return viewer.camera();
}

/** Holds a key down until the camera has moved. */
async function holdDown(key) {
  const moved = await viewer.expectEvent('camera-change', { byUser: true });
  await keyboard.down(key);
  await moved();
}

async function assertAtRest() {
  const camera = await viewer.camera();
  await viewer.run(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await viewer.camera(), camera);
}

const FLIGHT = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  Space: [0, 1, 0],
  Shift: [0, -1, 0],
};
for (const [key, direction] of Object.entries(FLIGHT)) {
  test(`${key} flies along ${direction} while it is down`, async () => {
    await holdDown(key);
    await keyboard.up(key);
    const camera = await viewer.camera();
    assertClose(unit(subtract(camera.eye, START.eye)), direction);
    assertClose(viewOf(camera), viewOf(START));
    await assertAtRest();
  });
}

test('keys go by position: Z on a French keyboard flies forward', async () => {
  const devtools = await viewer.page.context().newCDPSession(viewer.page);
  const moved = await viewer.expectEvent('camera-change', { byUser: true });
  for (const type of ['keyDown', 'keyUp']) {
    await devtools.send('Input.dispatchKeyEvent', { type, code: 'KeyW', key: 'z' });
    await moved();
  }
  assert.ok((await viewer.camera()).eye[2] < START.eye[2]);
});

test('- and = change the speed', async () => {
  for (const key of ['Equal', 'Equal', 'Minus']) await keyboard.press(key);
  assertClose(await viewer.run(({ options }) => options.speed), 1.5);
});

test('a key does not stick when the focus leaves', async () => {
  await holdDown('KeyW');
  await viewer.page.getByRole('button', { name: 'Open', exact: true }).focus();
  await keyboard.up('KeyW');
  await assertAtRest();
});

test('nor when the window loses it', async () => {
  await mouse.click(...middle);
  await holdDown('KeyD');
  await viewer.run(() => dispatchEvent(new Event('blur')));
  await assertAtRest();
  await keyboard.up('KeyD');
});

test('F frames the model from the same direction', async () => {
  await viewer.setCamera(facing({ target: [40, 10, 0], span: 100 }));
  await keyboard.press('KeyF');
  const camera = await viewer.camera();
  assertClose([camera.target, unit(viewOf(camera))], [0, 0, 0, 0, 0, -1]);
  const filled = (2 * (middle[1] - placeOf([0, 1, 0], camera)[1])) / box.height;
  assert.ok(filled > 0.6 && filled < 1, `it fills ${filled} of the height`);
});

test('a right drag looks round at 0.003 rad a pixel', async () => {
  const camera = await drag('right', [100, -50]);
  assert.deepEqual(camera.eye, START.eye);
  assertClose([yawOf(camera), pitchOf(camera)], scale([100, 50], LOOK_PER_PIXEL));
});

test('pitch stops at 89° up and down', async () => {
  for (const sign of [1, -1]) {
    await viewer.setCamera({ ...START, target: add(START.eye, [0, 5 * sign, -1]) });
    assertClose(pitchOf(await drag('right', [0, -120 * sign])), radians(89 * sign));
  }
});

/** The model turns with a drag to the right and down, so the eye goes left and up. */
function assertOrbited(camera) {
  assert.deepEqual(camera.target, START.target);
  assertClose(length(viewOf(camera)), length(viewOf(START)));
  assert.ok(camera.eye[0] < -0.1 && camera.eye[1] > 0.1, `the eye is at ${camera.eye}`);
}

function assertPanned(camera, by) {
  assertClose(viewOf(camera), viewOf(START), 0.01);
  assertClose(placeOf(START.target, camera), add(middle, by), 1);
}

test('a left drag orbits', async () => assertOrbited(await drag('left', [60, 40])));

test('a middle drag pans, keeping the model under the pointer', async () => {
  assertPanned(await drag('middle', [60, -40]), [60, -40]);
});

test('so does a drag with Ctrl', async () => {
  await keyboard.down('Control');
  const camera = await drag('left', [-30, 50]);
  await keyboard.up('Control');
  assertPanned(camera, [-30, 50]);
});

test('the wheel zooms to the cursor', async () => {
  const corner = [1, 1, 0];
  const moved = await viewer.expectEvent('camera-change', { byUser: true });
  await mouse.move(...placeOf(corner, START));
  await mouse.wheel(0, -300);
  const { camera } = await moved();
  assert.ok(camera.eye[2] < 0.8 * START.eye[2]);
  assertClose(placeOf(corner, camera), placeOf(corner, START), 1);
});

test('with controls: none, nothing moves the camera', async () => {
  await viewer.set({ controls: 'none' });
  await keyboard.press('KeyF');
  await keyboard.press('KeyW');
  assert.deepEqual(await drag('left', [60, 40]), START);
});

test('with controls: fps, a click locks the pointer, which then looks round', async () => {
  await viewer.set({ controls: 'fps' });
  await mouse.click(...middle);
  await viewer.until((element) => document.pointerLockElement === element);
  const before = await viewer.camera();
  await mouse.move(...add(middle, [50, 0]));
  const camera = await viewer.camera();
  assert.deepEqual(camera.eye, START.eye);
  assertClose(yawOf(camera) - yawOf(before), 50 * LOOK_PER_PIXEL);
  await viewer.set({ controls: 'orbit' });
  await viewer.until(() => !document.pointerLockElement);
});

/** Moves fingers from one set of places to another, each given from the middle of the viewer. */
async function swipe(from, to) {
  const devtools = await viewer.page.context().newCDPSession(viewer.page);
  for (const [type, places] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
    const touchPoints = places.map(([x, y], id) => ({ id, x: middle[0] + x, y: middle[1] + y }));
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  return viewer.camera();
}

const fingers = (apart, [x, y] = [0, 0]) => [-1, 1].map((side) => [x + (side * apart) / 2, y]);

test('one finger orbits', async () => assertOrbited(await swipe([[0, 0]], [[60, 40]])));

test('two fingers pinch', async () => {
  const camera = await swipe(fingers(80), fingers(160));
  assertClose(camera.eye, scale(START.eye, 0.5), 0.01);
});

test('two fingers pan', async () => {
  assertPanned(await swipe(fingers(100), fingers(100, [30, 50])), [30, 50]);
});
