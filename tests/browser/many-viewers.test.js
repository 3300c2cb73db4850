// Viewers that share a page's contexts and workers, and give them back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHost, passFrames } from '../support/browser-host.js';
import { facing, pane, texturedPane } from '../support/browser-models.js';
import { assertQuarters, Picture, QUARTERS } from '../support/browser-pictures.js';
import { spyOnContexts } from '../support/browser-spies.js';
import { Viewer } from '../support/browser-viewer.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const TAG = '<plinth-viewer src="model.obj" display="unlit" toolbar="false"></plinth-viewer>';
const TILE = 'display: block; float: left; width: 50px; height: 48px; border: 0';

async function openViewers(count) {
  session.server.put(texturedPane());
  const settings = { style: `plinth-viewer { ${TILE} }`, prepare: spyOnContexts };
  const aim = `<script type="module">
    for (const it of document.querySelectorAll('plinth-viewer')) it.camera = ${JSON.stringify(facing())};
  </script>`;
  const { page } = await openHost(session, aim + TAG.repeat(count), settings);
  const viewers = (await page.$$('plinth-viewer')).map((element) => new Viewer(page, element));
  for (const viewer of viewers) await viewer.until((element) => element.report);
  return viewers;
}

/** Whether the page shows a textured pane in each of its first tiles. */
async function showsTiles(page, count) {
  const picture = new Picture(await page.screenshot());
  return Array.from({ length: count }).every((_, i) =>
    QUARTERS.every((color, quarter) => {
      const [x, y] = [50 * (i % 6), 48 * Math.floor(i / 6)];
      const got = picture.pixel(x + (quarter % 2 ? 34 : 16), y + (quarter < 2 ? 15 : 33));
      return color.every((level, channel) => Math.abs(level - got[channel]) < 40);
    }),
  );
}

async function workersGone(page) {
  await Promise.all(page.workers().map((worker) => worker.waitForEvent('close')));
}

test('thirty viewers share a worker and twelve contexts, and all show and work', async () => {
  const viewers = await openViewers(30);
  const [{ page }] = viewers;
  assert.ok(await showsTiles(page, 30));
  assert.equal(page.workers().length, 1);

  const isParked = ({ shadowRoot }) => Boolean(shadowRoot.querySelector('canvas').getContext('2d'));
  const parked = await Promise.all(viewers.map((viewer) => viewer.run(isParked)));
  const [used, ...others] = viewers.filter((_, i) => parked[i]);
  const [x, y] = await used.run(({ offsetLeft, offsetTop }) => [offsetLeft + 9, offsetTop + 9]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y);
  await page.mouse.up();
  assert.ok((await used.camera()).eye[0] < -0.1, 'a drag turns a parked viewer');
  assert.equal(await used.run(isParked), false);

  const moreThanFit = others.slice(0, 13);
  for (const picture of await Promise.all(moreThanFit.map((viewer) => viewer.screenshot())))
    assertQuarters(picture);
  assert.equal(await page.evaluate(() => window.mostContexts), 12);
});

test('removal frees the context, and the last the workers; put back, it works', async () => {
  const [first, second] = await openViewers(2);
  const { page } = first;
  const canvas = await page.locator('canvas').first().elementHandle();
  await first.run((element) => document.body.append(element));
  await passFrames(first);
  assert.ok(await canvas.evaluate((it) => it.isConnected), 'a move keeps the context');

  await second.run((element) => element.remove());
  await first.until(() => window.liveContexts() === 1);
  assert.equal(page.workers().length, 1);
  const gone = workersGone(page);
  await first.run((element) => element.remove());
  await gone;
  await first.until(() => window.liveContexts() === 0);

  session.server.reset();
  await second.run((element) => document.body.append(element));
  await second.until(({ shadowRoot }) => shadowRoot.querySelector('canvas'));
  assertQuarters(await second.onScreenNow());
  assert.deepEqual(session.server.requests, []);

  assertQuarters(await first.screenshot());
  await first.until(() => window.liveContexts() === 1);
});

test('removal breaks off the download of src, which starts again when it is put back', async () => {
  const release = session.server.putSlowly('model.obj', pane(), pane());
  const viewer = await openHost(session, TAG, { prepare: spyOnContexts });
  await (
    await viewer.expectEvent('progress')
  )();
  const gone = workersGone(viewer.page);
  await viewer.run((element) => element.remove());
  await gone;
  await viewer.until(() => window.liveContexts() === 0);
  release();
  await viewer.run((element) => document.body.append(element));
  await viewer.until((element) => element.report);
  assert.equal(await viewer.run(({ report }) => report.triangles), 4);
});

test('a context that is taken while the engine starts is replaced', async () => {
  const prepare = () => {
    const { prototype } = HTMLCanvasElement;
    const { getContext } = prototype;
    prototype.getContext = function (...parameters) {
      prototype.getContext = getContext;
      const gl = this.getContext(...parameters);
      queueMicrotask(() => gl.getExtension('WEBGL_lose_context').loseContext());
      return gl;
    };
  };
  const viewer = await session.openViewer({ prepare, attributes: 'display="unlit"' });
  await viewer.show(texturedPane(), facing());
  assertQuarters(await viewer.screenshot());
});

test('a viewer in a frame gets a new context when the browser takes its own', async () => {
  session.server.put(texturedPane());
  const inner = `<script type='module' src='site/plinth-viewer.js'></script>${TAG}`;
  session.server.put({ 'inner.html': `<!doctype html><body style="margin: 0">${inner}` });
  const style = `iframe { ${TILE} }`;
  const { page } = await openHost(session, '<iframe src="inner.html"></iframe>', { style });
  const frame = page.frames()[1];
  const viewer = await Viewer.on(frame);
  await viewer.until((element) => element.report);
  await viewer.run(({ style }) => void (style.height = '48px'));
  await viewer.setCamera(facing());
  await viewer.run(({ shadowRoot }) => {
    const gl = shadowRoot.querySelector('canvas').getContext('webgl2');
    gl.getExtension('WEBGL_lose_context').loseContext();
  });
  await viewer.camera();
  assert.ok(await showsTiles(page, 1));
});
