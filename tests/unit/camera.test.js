import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { describeBuilds, loadBuild } from '../support/builds.js';
import { assertNear, subtract } from '../support/geometry.js';
import { BUTTON, Steering, VIEWPORT } from '../support/steering.js';

const START = {
  eye: [0, 0, 10],
  target: [0, 0, 0],
  up: [0, 1, 0],
  fov: 45,
  projection: 'perspective',
};
const DEGREE = Math.PI / 180;

/** With a speed of 1, half the size of the scene a second. */
const FLIGHTS = {
  forward: [0, 0, -0.5],
  back: [0, 0, 0.5],
  left: [-0.5, 0, 0],
  right: [0.5, 0, 0],
  up: [0, 0.5, 0],
  down: [0, -0.5, 0],
};

/** Where a point appears to a camera that looks along -z. */
function pixelOf(point, { eye, fov }) {
  const [x, y, z] = subtract(point, eye);
  const scale = VIEWPORT.height / (2 * -z * Math.tan((fov / 2) * DEGREE));
  return [VIEWPORT.width / 2 + x * scale, VIEWPORT.height / 2 - y * scale];
}

describeBuilds('camera and input', 'engine', (name) => {
  const build = loadBuild(name);
  let view;
  beforeEach(async () => {
    view = await Steering.create(await build);
    view.camera = START;
  });
  const travelled = () => subtract(view.camera.eye, START.eye);

  test('without input nothing moves', () => {
    assert.equal(view.frame(1), false);
    assert.deepEqual(view.camera, START);
  });

  const LOOKS = {
    'a right drag': (by) => (view.drag(by, { button: BUTTON.secondary }), view.frame()),
    'a locked pointer': (by) => (view.moveLocked(by), view.frame()),
    'a first-person drag': (by) => (view.drag(by), view.frame(0, { firstPerson: true })),
  };
  for (const [gesture, look] of Object.entries(LOOKS)) {
    test(`${gesture} looks round at 0.003 rad a pixel`, () => {
      look([100, -50]);
      const [yaw, pitch] = [0.3, 0.15];
      const level = Math.cos(pitch);
      assertNear(view.direction, [level * Math.sin(yaw), Math.sin(pitch), -level * Math.cos(yaw)]);
      assert.deepEqual(view.camera.eye, START.eye);
    });
  }

  test('pitch stops at ±89°, whichever axis is up, and turns back at once', () => {
    for (const [axis, up] of [
      [1, [0, 1, 0]],
      [2, [0, 0, 2]],
    ]) {
      for (const button of [BUTTON.primary, BUTTON.secondary]) {
        view.camera = { ...START, eye: [10, 0, 0], up };
        for (const sign of [1, -1]) {
          view.drag([0, -5000 * sign], { button });
          view.frame();
          assertNear(Math.asin(view.direction[axis]), 89 * DEGREE * sign);
        }
        view.drag([0, -100], { button: BUTTON.secondary });
        view.frame();
        assertNear(Math.asin(view.direction[axis]), 0.3 - 89 * DEGREE);
      }
    }
  });

  test('a left drag orbits, taking the near side along', () => {
    view.drag([100, 100]);
    view.frame();
    const { eye, target } = view.camera;
    assert.deepEqual([target, eye.map(Math.sign)], [START.target, [-1, 1, 1]]);
    assertNear(Math.hypot(...eye), 10);
  });

  test('a view straight down can be orbited', () => {
    view.camera = { ...START, eye: [0, 10, 0] };
    view.drag([0, -50]);
    view.frame();
    assertNear(view.camera.eye, [0, 10 * Math.cos(0.3), 10 * Math.sin(0.3)]);
  });

  test('a middle or Ctrl drag keeps the target under the pointer', () => {
    view.drag([30, 20], { button: BUTTON.middle });
    view.drag([30, 20], { ctrl: true });
    view.frame();
    assertNear(pixelOf(START.target, view.camera), [400 + 60, 300 + 40]);
  });

  test('the wheel zooms to the cursor, and back', () => {
    const point = [2, -1, 0];
    const cursor = pixelOf(point, START);
    view.wheel(-300, cursor);
    view.frame();
    assert.ok(view.camera.eye[2] < 8);
    assertNear(pixelOf(point, view.camera), cursor);
    view.wheel(300, cursor);
    view.frame();
    assertNear(view.camera.eye, START.eye);
  });

  test('no zoom reaches the target or loses the scene', () => {
    for (const pixels of [-1e9, 1e9]) {
      view.wheel(pixels, [400, 300]);
      view.frame();
      assert.ok(view.camera.eye[2] > 0 && view.camera.eye[2] < 1e4);
    }
  });

  test('a pinch scales the view with the fingers, and a third finger is ignored', () => {
    view.press(1, [350, 300]);
    view.press(2, [450, 300]);
    view.press(3, [0, 0]);
    view.move(1, [300, 300]);
    view.move(2, [500, 300]);
    view.move(3, [99, 99]);
    view.frame();
    assertNear(view.camera.eye, [0, 0, 5]);
  });

  test('two fingers pan, and the one that stays goes on without a jump', () => {
    view.press(1, [350, 300]);
    view.press(2, [450, 300]);
    view.move(1, [350, 340]);
    view.move(2, [450, 340]);
    view.lift(1);
    view.move(2, [450, 340]);
    view.frame();
    assertNear(pixelOf(START.target, view.camera), [400, 340]);
  });

  test('each key flies its way, even if tapped between two frames', () => {
    Object.entries(FLIGHTS).forEach(([key, way], i) => {
      view.camera = START;
      view.key(key, true, 3 * i + 1);
      view.key(key, false, 3 * i + 2);
      view.frame(3 * i + 3);
      assertNear(travelled(), way);
    });
  });

  test('two keys are no faster than one, and the speed can be set', () => {
    view.key('forward', true, 0);
    view.key('right', true, 0);
    view.frame(1, { speed: 4 });
    assertNear(travelled(), [Math.SQRT2, 0, -Math.SQRT2]);
  });

  test('flying and turning do not depend on the frame rate', () => {
    let time = 0;
    for (const key of ['forward', 'turnLeft', 'turnUp']) {
      const [slow, fast] = [2, 120].map((frames) => {
        view.camera = START;
        view.key(key, true, time);
        for (let i = 0; i < frames; i++) view.frame((time += 0.5 / frames));
        view.key(key, false, time);
        return travelled();
      });
      assertNear(slow, fast);
      assert.ok(Math.hypot(...slow) > 0.1);
    }
  });

  test('losing focus lets go of keys and pointers', () => {
    view.key('forward', true, 0);
    view.press(1, [0, 0]);
    view.loseFocus(1);
    view.move(1, [50, 50]);
    view.frame(5);
    assertNear(travelled(), FLIGHTS.forward);
    assert.equal(view.frame(9), false);
  });

  test('auto-rotation turns 0.5 rad a second, but not under a pointer', () => {
    view.frame(0, { turning: 2 });
    view.press(1, [0, 0]);
    view.frame(0, { turning: 2 });
    assertNear(view.camera.eye[2], 10 * Math.cos(1));
  });
});
