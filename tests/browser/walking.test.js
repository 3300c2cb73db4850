// `controls=walk`. Keys are sent with times of their own, so no result depends on the frame rate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { box } from '../support/browser-solids.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit', controls: 'walk' }, (it) => (viewer = it));

const [EYE, RADIUS, PACE] = [1.65, 0.2475, 1.98];
const slab = (half, top = 0) => box([-half, top - 0.2, -half], [half, top, half]);
const eye = async () => (await viewer.camera()).eye;

/** Runs in the page: gives the viewer a clock that only `pass` moves on, and waits until at rest. */
async function play(element, { keys = [], seconds = 0, frames = 1 }) {
  window.clock ??= { skipped: 0, now: performance.now.bind(performance) };
  const { clock } = window;
  let time = clock.now() + clock.skipped;
  performance.now = () => time;
  const send = (type) => {
    for (const code of keys) {
      const event = new KeyboardEvent(type, { code });
      element.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: time }));
    }
  };
  // `rendered` applies the input at once, before it draws.
  const pass = async (seconds) => {
    time += 1000 * seconds;
    await element.rendered();
  };
  await pass(0);
  send('keydown');
  for (let frame = 0; frame < frames; frame++) await pass(seconds / frames);
  send('keyup');
  for (let frame = 0; frame < 3; frame++) await pass(1);
  clock.skipped = time - clock.now();
  performance.now = () => clock.now() + clock.skipped;
  return element.camera.eye;
}

const walk = (keys, seconds, frames = Math.ceil(seconds)) =>
  viewer.run(play, { keys, seconds, frames });
const settle = () => walk([], 0, 0);
/** Looking along −Z. */
async function standAt([x, y, z]) {
  await viewer.setCamera({ eye: [x, y + EYE, z], target: [x, y + EYE, z - 1], up: [0, 1, 0] });
  return settle();
}

test('starts on the floor inside a building, at a height that suits its unit', async () => {
  for (const unit of [1, 1000]) {
    const scaled = (low, high) => box(...[low, high].map((at) => at.map((part) => part * unit)));
    const pillar = scaled([-1, 0, -1], [1, 3, 1]);
    await viewer.load({
      'hall.obj': scaled([-5, -1, -5], [5, 0, 5]) + scaled([-5, 3, -5], [5, 4, 5]) + pillar,
    });
    const [x, y, z] = (await eye()).map((part) => part / unit);
    assertClose([y], [EYE], 1e-6);
    const out = Math.max(Math.abs(x), Math.abs(z));
    assert.ok(out > 1 && out < 5, `${x}, ${z}`);
  }
  await viewer.load({ 'toy.obj': box([-0.6, -0.1, -0.6], [0.6, 0, 0.6]) });
  assertClose([(await eye())[1]], [0.1], 1e-6);
  await viewer.set({ eyeHeight: 0.25 });
  assertClose([(await settle())[1]], [0.25], 1e-6);
});

test('goes as far at any frame rate, faster with Shift, and falls to the floor', async () => {
  await viewer.load({ 'yard.obj': slab(20) });
  for (const frames of [1, 12]) {
    await standAt([0, 0, 0]);
    assertClose(await walk(['KeyW'], 1, frames), [0, EYE, -PACE], 1e-6);
  }
  assertClose(await walk(['KeyD', 'ShiftLeft'], 1), [2.5 * PACE, EYE, -PACE], 1e-6);
  assertClose(await standAt([3, 6, 3]), [3, EYE, 3], 1e-6);
});

test('stops at a thin wall at any speed, slides along it, and fits through a door', async () => {
  const wall = box([-20, 0, -2.001], [9.6, 3, -2]) + box([10.4, 0, -2.001], [20, 3, -2]);
  await viewer.load({ 'yard.obj': slab(20) + wall + box([9.6, 2, -2.001], [10.4, 3, -2]) });
  await standAt([0, 0, 0]);
  await viewer.set({ speed: 100 });
  assertClose(await walk(['KeyW'], 1), [0, EYE, -2 + RADIUS], 1e-4);
  await viewer.set({ speed: 1 });
  assertClose(await walk(['KeyW', 'KeyD'], 1), [PACE * Math.SQRT1_2, EYE, -2 + RADIUS], 1e-3);
  await standAt([10, 0, 0]);
  assertClose(await walk(['KeyW'], 2), [10, EYE, -2 * PACE], 1e-4);
});

test('climbs stairs, but no table, and passes under no low beam', async () => {
  const steps = Array.from({ length: 8 }, (_, i) =>
    box([-1, 0, -9], [1, 0.18 * (i + 1), -1 - 0.28 * i]),
  );
  const furniture = box([4, 0, -3], [6, 0.75, -1]) + box([9, 1.5, -3], [11, 1.7, -1]);
  await viewer.load({ 'yard.obj': slab(20) + steps.join('') + furniture });
  await standAt([0, 0, 0]);
  assertClose(await walk(['KeyW'], 2), [0, EYE + 8 * 0.18, -2 * PACE], 1e-4);
  assertClose(await walk(['KeyS'], 2), [0, EYE, 0], 1e-4);
  for (const x of [5, 10]) {
    await standAt([x, 0, 0]);
    assertClose(await walk(['KeyW'], 1), [x, EYE, -1 + RADIUS], 1e-4);
  }
});

test('is put back after stepping off the model, in survey coordinates with Z up', async () => {
  const [x, y, z] = [500000, 5400000, 300];
  await viewer.set({ up: 'z' });
  await viewer.load({ 'mesa.obj': box([x - 3, y - 3, z - 50], [x + 3, y + 3, z]) });
  await viewer.setCamera({ eye: [x, y, z + EYE], target: [x + 1, y, z + EYE] });
  assertClose(await walk(['KeyW'], 2), [x + 3, y, z + EYE], 0.1);
});

test('stands on a dense scan, and on a cloud of points', async () => {
  const cells = 150;
  const lines = Array.from({ length: (cells + 1) ** 2 }, (_, i) => {
    const [x, z] = [i % (cells + 1), Math.floor(i / (cells + 1))].map((step) => step / 50 - 1.5);
    return `v ${x} ${-0.2 * z} ${z}\n`;
  });
  const faces = Array.from({ length: cells ** 2 }, (_, cell) => {
    const first = cell + Math.floor(cell / cells) + 1;
    return `f ${first} ${first + cells + 1} ${first + cells + 2} ${first + 1}\n`;
  });
  for (const obj of [[...lines, ...faces], lines]) {
    await viewer.load({ 'slope.obj': obj.join('') });
    await standAt([0, 0, 1]);
    assertClose(await walk(['KeyW'], 1), [0, EYE + 0.2 * (PACE - 1), 1 - PACE], 0.03);
  }
});

test('has sticks on a touch screen, which walk and look', async () => {
  const phone = await session.openViewer({
    attributes: 'controls="walk"',
    hasTouch: true,
    isMobile: true,
  });
  await phone.run((it) => Object.assign(it.style, { width: '320px', height: '240px' }));
  await phone.load({ 'yard.obj': slab(200) });
  await phone.setCamera({ eye: [0, EYE, 0], target: [0, EYE, -1] });
  const devtools = await phone.page.context().newCDPSession(phone.page);
  const hold = async (side, [right, down], condition) => {
    const { x, y, width } = await phone.page.locator(`.stick.${side}`).boundingBox();
    const touchPoints = [{ x: x + width * (0.5 + right), y: y + width * (0.5 + down) }];
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await phone.until(condition);
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await hold('left', [0, -0.4], ({ camera }) => camera.eye[2] < -0.2);
  await hold('right', [0.4, 0], ({ camera }) => camera.target[0] > camera.eye[0] + 0.5);
  assertClose([(await phone.camera()).eye[1]], [EYE], 1e-6);
});
