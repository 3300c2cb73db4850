// Speeds, measured against a clock that only the test moves.
import { test } from 'node:test';
import { facing, pane } from '../support/browser-models.js';
import { stopClock } from '../support/browser-spies.js';
import { assertClose, length, subtract } from '../support/browser-vectors.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

/** Lets time pass in equal steps, with a frame after each. */
const pass = (viewer, seconds, frames) =>
  viewer.run(
    async (element, { seconds, frames }) => {
      for (let frame = 0; frame < frames; frame++) {
        const moved = new Promise((resolve) => element.addEventListener('camera-change', resolve));
        window.clock += (1000 * seconds) / frames;
        await moved;
      }
    },
    { seconds, frames },
  );

test('flight depends on time, speed and the size of the model, not on frames', async () => {
  const viewer = await session.openViewer({ prepare: stopClock });
  await viewer.run((element) => element.focus());
  async function flown({ side = 2, speed = 1, frames = 1 }) {
    await viewer.set({ speed });
    await viewer.show({ 'a.obj': pane({ side }) }, facing());
    const { eye } = await viewer.camera();
    await viewer.page.keyboard.down('KeyS');
    await pass(viewer, 0.5, frames);
    await viewer.page.keyboard.up('KeyS');
    return length(subtract((await viewer.camera()).eye, eye));
  }
  const usual = await flown({});
  assertClose(await flown({ frames: 10 }), usual);
  assertClose(await flown({ speed: 3 }), 3 * usual);
  assertClose(await flown({ side: 200 }), 100 * usual);
});

test('autoRotate turns at 0.5 rad a second', async () => {
  const viewer = await session.openViewer({ prepare: stopClock, attributes: 'auto-rotate' });
  await viewer.show({ 'a.obj': pane() }, facing());
  await viewer.camera();
  await pass(viewer, 2, 4);
  const { eye } = await viewer.camera();
  assertClose(Math.abs(Math.atan2(eye[0], eye[2])), 1);
});
