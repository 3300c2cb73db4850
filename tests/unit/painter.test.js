import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { BEST, HURRIED } from '../../web/element/easel.js';
import { Painter } from '../../web/element/painter.js';
import { Scene } from '../../web/element/scene.js';

/** A GPU that is behind until it is told to catch up, and never finishes a refined picture. */
class SlowGpu {
  gl = {};
  lease = { isOnScreen: true, review() {} };
  canvas = new EventTarget();
  begun = [];
  #fence;

  get isBehind() {
    return Boolean(this.#fence);
  }

  call(name, { quality } = {}) {
    if (name === 'begin_picture') this.begun.push(quality);
    return { milliseconds: 1, done: this.begun.at(-1) !== BEST };
  }

  catchUp = () => (this.#fence ??= Promise.withResolvers()).promise;
  reveal() {}
  fadeFrom() {}
  takeStill() {}

  async finishWork() {
    const fence = this.#fence;
    this.#fence = undefined;
    fence.resolve();
    await setTimeout();
  }
}

async function paintHurried(count) {
  const gpu = new SlowGpu();
  const painter = new Painter(gpu, new Scene(), () => ({}), { onPicture() {} });
  for (let i = 0; i < count; i++) await setTimeout(0, painter.hurry());
  return { gpu, painter };
}

test('no third picture is queued behind two that the GPU has not drawn', async () => {
  assert.equal((await paintHurried(1)).painter.isSaturated, false);
  assert.equal((await paintHurried(2)).painter.isSaturated, true);
});

test('refining gives way to the camera, though it began while the GPU was behind', async () => {
  const { gpu, painter } = await paintHurried(2);
  while (!gpu.begun.includes(BEST)) await setTimeout(10);
  await gpu.finishWork();
  assert.equal(painter.isSaturated, false);
  painter.hurry();
  await gpu.finishWork();
  assert.deepEqual(gpu.begun, [HURRIED, HURRIED, BEST, HURRIED]);
});

test('during a load, an upload waits even for a quick picture', async () => {
  for (const loading of [false, true]) {
    const { gpu, painter } = await paintHurried(1);
    let isUploaded = false;
    Object.assign(painter, { loading }).touch();
    painter.run(() => (isUploaded = true));
    await setTimeout();
    assert.equal(isUploaded, !loading);
    await gpu.finishWork();
    assert.ok(isUploaded);
  }
});
