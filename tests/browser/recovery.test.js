// Crashed workers, lost contexts and long sessions.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { png } from '../support/browser-images.js';
import { facing, PAINTS, pane, paneOf, terrain, texturedPane } from '../support/browser-models.js';
import { assertQuarters, RED } from '../support/browser-pictures.js';
import { SITE } from '../support/browser-server.js';
import { spyOnWasm, spyOnWebGl, spyOnWorkers } from '../support/browser-spies.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const openViewer = (settings) => session.openViewer({ attributes: 'display="unlit"', ...settings });

/** The page's own worker, which starts the others. */
const hubOf = ({ page }) => page.workers()[0];

/** Has `prelude` run at the start of each worker. */
function prepareWorkers(prelude) {
  const script = readFileSync(new URL('plinth-worker.js', SITE));
  session.server.put({ 'site/plinth-worker.js': `(${prelude})();${script}` });
}

/** Crashes a worker, and waits until it has gone. */
async function crash(worker) {
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('crash'))));
  await closed;
}

test('after its worker crashes at rest, the viewer starts another', async () => {
  const viewer = await openViewer();
  await viewer.load({ 'a.obj': pane() });
  await crash(hubOf(viewer));
  await viewer.show(texturedPane(), facing());
  assertQuarters(await viewer.screenshot());
});

test('a crash in mid-load is reported, the earlier model stays, and a retry works', async () => {
  const viewer = await openViewer();
  await viewer.show(texturedPane(), facing());
  const release = session.server.putSlowly('slow.obj', pane(), pane());
  const started = await viewer.expectEvent('progress');
  const failed = assert.rejects(viewer.load('slow.obj'), { code: 'crashed', message: /slow\.obj/ });
  await started();
  await crash(hubOf(viewer));
  await failed;
  assertQuarters(await viewer.screenshot());
  release();
  assert.equal((await viewer.load('slow.obj')).triangles, 4);
});

test('a worker that ends without an error in mid-load counts as crashed', async () => {
  const viewer = await openViewer();
  const release = session.server.putSlowly('slow.obj', pane(), pane());
  const started = await viewer.expectEvent('progress');
  const failed = assert.rejects(viewer.load('slow.obj'), { code: 'crashed' });
  await started();
  await hubOf(viewer).evaluate(() => void setTimeout(() => self.close()));
  await failed;
  release();
  assert.equal((await viewer.load('slow.obj')).triangles, 4);
});

test('a helper that crashes in its job fails that load alone', async () => {
  prepareWorkers(() =>
    addEventListener('message', ({ data }) => {
      if (data.method === 'parse') throw new Error('crash');
    }),
  );
  const viewer = await openViewer();
  await assert.rejects(viewer.load({ 'large.obj': terrain(260) }), { code: 'crashed' });
  await viewer.show(texturedPane(), facing());
  assertQuarters(await viewer.screenshot());
});

/** Takes the WebGL context away. Gives a function that brings it back. */
async function loseContext({ page }) {
  const canvas = page.locator('canvas');
  const extension = await canvas.evaluateHandle((it) =>
    it.getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  const call = (method, event) =>
    canvas.evaluate(
      (it, [extension, method, event]) =>
        new Promise((resolve) => {
          it.addEventListener(event, () => resolve());
          extension[method]();
        }),
      [extension, method, event],
    );
  await call('loseContext', 'webglcontextlost');
  return () => call('restoreContext', 'webglcontextrestored');
}

test('a model comes back after its context does, each time', async () => {
  const viewer = await openViewer();
  await viewer.show(paneOf(PAINTS.red), facing({ span: 1 }));
  for (let time = 0; time < 2; time++) {
    const restore = await loseContext(viewer);
    await restore();
    assert.equal((await viewer.onScreen()).share(RED), 1);
  }
});

test('so do its textures, in the very next screenshot and without another download', async () => {
  const viewer = await openViewer();
  session.server.put(texturedPane());
  await viewer.show('model.obj', facing());
  session.server.reset();
  const restore = await loseContext(viewer);
  await restore();
  assertQuarters(await viewer.screenshot());
  assert.deepEqual(session.server.requests, []);
});

/** Runs in the page. Aborts a load that lacks only its picture: at once, or as that is begun. */
function abortAtTheEnd(element, { obj, whenDrawing }) {
  const controller = new AbortController();
  const gl = WebGL2RenderingContext.prototype;
  const { clear } = gl;
  window.onWorkerReply = ({ result }) => {
    if (!result?.report) return;
    window.onWorkerReply = null;
    if (!whenDrawing) return setTimeout(() => controller.abort());
    gl.clear = function (mask) {
      controller.abort();
      clear.call(this, mask);
    };
  };
  const loading = element.load(new File([obj], 'a.obj'), { signal: controller.signal });
  return loading.catch(({ name }) => name);
}

for (const whenDrawing of [true, false]) {
  const when = whenDrawing ? 'during its last draw' : 'while the context is lost';
  test(`a load that is aborted ${when} rejects, and the earlier model stays`, async () => {
    const viewer = await openViewer({ prepare: spyOnWorkers });
    await viewer.show(texturedPane(), facing());
    await viewer.camera();
    const restore = whenDrawing ? null : await loseContext(viewer);
    assert.equal(await viewer.run(abortAtTheEnd, { obj: pane(), whenDrawing }), 'AbortError');
    await restore?.();
    assertQuarters(await viewer.screenshot());
    assert.deepEqual(await viewer.camera(), facing());
  });
}

for (const endsWhileLost of [false, true]) {
  test(`a load survives a lost context, and ends ${endsWhileLost ? 'before' : 'after'} it is back`, async () => {
    const viewer = await openViewer({ prepare: spyOnWorkers });
    const { 'model.obj': obj, ...sideFiles } = texturedPane();
    session.server.put(sideFiles);
    const release = session.server.putSlowly('large.obj', obj + 'v 0 0 0\n'.repeat(7e5));
    const shown = await viewer.expectEvent('progress', { visible: true });
    const loading = viewer.load('large.obj');
    await shown();
    const restore = await loseContext(viewer);
    if (endsWhileLost) {
      await viewer.run(() => void (window.onWorkerReply = (reply) => (window.lastReply = reply)));
      release();
      await viewer.until(() => window.lastReply?.result?.report);
    }
    await restore();
    release();
    await loading;
    await viewer.setCamera(facing());
    assertQuarters(await viewer.screenshot());
  });
}

test('200 loads leak neither GPU objects nor WebAssembly memory', async () => {
  prepareWorkers(spyOnWasm);
  const viewer = await openViewer({ prepare: `(${spyOnWebGl})();(${spyOnWasm})()` });
  await viewer.run(({ style }) => void Object.assign(style, { width: '16px', height: '16px' }));
  const files = paneOf('map_Kd a.png', { 'a.png': png((x, y) => [x, y, 0], 128) });
  files['model.obj'] += terrain(30);

  const loadOften = async (element, { files, times }) => {
    const sources = Object.entries(files).map(([name, content]) => new File([content], name));
    for (let time = 0; time < times; time++) {
      if (time % 10 === 0) await element.load(new File(['f 1 2 3'], 'bad.obj')).catch(() => {});
      await element.load(sources);
    }
  };
  async function usageAfter(times) {
    await viewer.run(loadOften, { files, times });
    await viewer.until(() => ![...window.gpuObjects].some((each) => each instanceof WebGLSync));
    const threads = [viewer.page, hubOf(viewer)];
    return {
      gpuObjects: await viewer.run(() => window.gpuObjects.size),
      wasmBytes: await Promise.all(threads.map((each) => each.evaluate(() => self.wasmBytes()))),
    };
  }
  const early = await usageAfter(10);
  assert.ok(early.gpuObjects > 0 && early.wasmBytes.every(Boolean), 'the spies see something');
  assert.deepEqual(await usageAfter(200), early);
});
