// How the element behaves towards the page that hosts it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHost, passFrames } from '../support/browser-host.js';
import { png } from '../support/browser-images.js';
import { facing, PAINTS, pane, paneOf, terrain, texturedPane } from '../support/browser-models.js';
import { assertColor, assertQuarters, BLUE, GREEN, RED } from '../support/browser-pictures.js';
import { Server } from '../support/browser-server.js';
import { spyOnContexts, spyOnWebGl } from '../support/browser-spies.js';
import { assertClose } from '../support/browser-vectors.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const START = facing({ span: 4 });
const GAP = '<div style="height: 3000px"></div>';
const tag = (attributes = '') => `<plinth-viewer display="unlit" ${attributes}></plinth-viewer>`;

/** A long page that begins with a viewer of a red pane. */
async function openArticle(attributes, settings) {
  const viewer = await openHost(session, `${tag(attributes)}<input>${GAP}`, settings);
  await viewer.show(paneOf(PAINTS.red), START);
  await viewer.camera();
  return viewer;
}

const scrollOf = (viewer) => viewer.run(() => scrollY);
const scrollTo = (viewer, top) => viewer.run((_, top) => scrollTo({ top }), top);
const isFocused = (viewer) => viewer.run((element) => document.activeElement === element);

test('it fills the width at 4:3, fits the window, and takes any size that it is given', async () => {
  const viewer = await openHost(session, tag(), { viewport: { width: 320, height: 600 } });
  const sizeWith = (css) =>
    viewer.run((element, css) => {
      element.style.cssText = css;
      return [element.offsetWidth, element.offsetHeight];
    }, css);
  assert.deepEqual(await sizeWith(''), [320, 240]);
  assert.deepEqual(await sizeWith('width: 640px; height: 700px'), [320, 700]);
  assert.deepEqual(await sizeWith('height: 30px'), [320, 30]);
  assert.deepEqual(await sizeWith('aspect-ratio: 4'), [320, 80]);
  await viewer.page.setViewportSize({ width: 800, height: 300 });
  assert.deepEqual(await sizeWith(''), [800, 240]);
});

test('the wheel scrolls the page, with a hint, except while the viewer is activated', async () => {
  const viewer = await openArticle();
  const { mouse } = viewer.page;
  async function assertScrolls() {
    const camera = await viewer.camera();
    await mouse.move(100, 100);
    await mouse.wheel(0, 20);
    await viewer.until(() => scrollY === 20);
    assert.deepEqual(await viewer.camera(), camera);
    await scrollTo(viewer, 0);
  }
  async function assertZooms() {
    const moved = await viewer.expectEvent('camera-change', { byUser: true });
    await mouse.move(100, 100);
    await mouse.wheel(0, 20);
    await moved();
    assert.equal(await scrollOf(viewer), 0);
  }
  await assertScrolls();
  assert.match(await viewer.page.locator('[part=hint]').textContent(), /^Click/);
  await mouse.click(100, 100);
  await assertZooms();
  await viewer.page.locator('input').click();
  await assertScrolls();
  await viewer.set({ active: true });
  await assertZooms();
});

test('so does a vertical swipe, until a tap; a sideways one turns the model', async () => {
  const viewer = await openArticle('', { hasTouch: true });
  const devtools = await viewer.page.context().newCDPSession(viewer.page);
  async function swipe(across, down) {
    const touch = (type, touchPoints) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    for (let step = 0; step <= 3; step++) {
      const point = { x: 100 + (across * step) / 3, y: 130 + (down * step) / 3 };
      await touch(step ? 'touchMove' : 'touchStart', [point]);
    }
    await touch('touchCancel', []); // A lift would fling the page on.
    return viewer.camera();
  }
  assert.deepEqual(await swipe(5, -60), START);
  await viewer.until(() => scrollY > 0);
  assert.equal(await isFocused(viewer), false);
  assert.match(await viewer.page.locator('[part=hint]').textContent(), /^Tap/);

  await scrollTo(viewer, 0);
  await viewer.page.touchscreen.tap(100, 50);
  await viewer.until((element) => document.activeElement === element);
  await passFrames(viewer);
  assert.ok((await swipe(0, -60)).eye[1] < -0.1);
  assert.equal(await scrollOf(viewer), 0);

  await viewer.run((element) => element.blur());
  assert.ok((await swipe(60, 0)).eye[0] < -0.1);
});

test('keys act only while it is focused; they zoom and reset, and Tab passes through', async () => {
  const viewer = await openArticle('alt="A red pane" active');
  const { keyboard } = viewer.page;
  await viewer.page.locator('input').focus();
  for (const key of ['KeyF', 'KeyW']) await keyboard.press(key);
  assert.deepEqual(await viewer.camera(), START);

  // Back through the toolbar, whose buttons keep their keys.
  for (let button = 0; button < 3; button++) await keyboard.press('Shift+Tab');
  await keyboard.press('KeyF');
  await keyboard.press('Shift+Tab');
  assert.deepEqual(await viewer.camera(), START);

  await keyboard.press('PageUp');
  assert.ok((await viewer.camera()).eye[2] < 0.9 * START.eye[2]);
  await keyboard.press('PageDown');
  assertClose((await viewer.camera()).eye, START.eye);
  await keyboard.press('KeyF');
  assert.notDeepEqual(await viewer.camera(), START);
  await keyboard.press('Home');
  assert.deepEqual(await viewer.camera(), START);

  const devtools = await viewer.page.context().newCDPSession(viewer.page);
  const { nodes } = await devtools.send('Accessibility.getFullAXTree');
  const { name, description } = nodes.find(({ role }) => role?.value === 'application');
  assert.equal(name.value, 'A red pane');
  assert.match(description.value, /Arrow keys/);

  const sank = await viewer.expectEvent('camera-change', { byUser: true });
  await keyboard.down('Shift');
  await sank();
  await keyboard.press('Tab');
  await keyboard.up('Shift');
  assert.deepEqual(await viewer.camera(), START, 'Shift+Tab is no flight');
});

test('the toolbar resets, flies and fills the screen, and can be turned off', async () => {
  const viewer = await openHost(session, tag());
  const button = (name, pressed) => viewer.page.getByRole('button', { name, pressed });
  await viewer.load(paneOf(PAINTS.red));
  const framed = await viewer.camera();
  await viewer.page.locator('plinth-viewer').press('PageUp');
  assert.notDeepEqual(await viewer.camera(), framed);
  await button('Reset view').click();
  assertClose((await viewer.camera()).eye, framed.eye);

  const changes = await viewer.record('options-change');
  for (const pressed of [false, true]) await button('Fly', pressed).click();
  assert.deepEqual(
    (await changes()).map(({ controls }) => controls),
    ['fps', 'orbit'],
  );

  await button('Full screen', false).click();
  await viewer.until((element) => document.fullscreenElement === element);
  await button('Full screen', true).click();
  await viewer.until(() => !document.fullscreenElement);

  await viewer.set({ toolbar: false });
  assert.equal(await viewer.page.getByRole('button').count(), 0);
});

test('a lazy viewer costs nothing until it is near, and shows its poster until it is drawn', async () => {
  session.server.put({ 'poster.png': png(() => GREEN, 4) });
  const release = session.server.putSlowly('slow.obj', '', pane({ color: [1, 0, 0] }));
  const body = GAP + tag('src="slow.obj" loading="lazy" poster="poster.png"');
  const viewer = await openHost(session, body, { prepare: spyOnContexts });
  await viewer.setCamera(START);
  await passFrames(viewer);
  const cost = await viewer.run(() => [
    window.liveContexts(),
    performance.getEntriesByType('resource').filter(({ name }) => /wasm/.test(name)).length,
  ]);
  assert.deepEqual([cost, viewer.page.workers()], [[0, 0], []]);
  assert.ok(!session.server.requests.includes('slow.obj'));

  await scrollTo(viewer, 9999);
  await viewer.until(({ shadowRoot }) => shadowRoot.querySelector('img').naturalWidth);
  assertColor((await viewer.onScreen()).center, GREEN);
  release();
  await viewer.until((element) => element.report);
  assertColor((await viewer.onScreen()).center, RED);
  assert.deepEqual(await viewer.camera(), START);
});

test('the page shows through a transparent background', async () => {
  const viewer = await openArticle('background="transparent"', {
    style: 'html { background: blue }',
  });
  const picture = await viewer.onScreen();
  assertColor(picture.center, RED);
  assertColor(picture.at(0.1, 0.1), BLUE);
});

test('nothing is drawn at rest, off screen, or by autoRotate under reduced motion', async () => {
  const viewer = await openArticle('', { prepare: spyOnWebGl });
  const countPictures = () => viewer.run(() => window.pictures.length);
  async function assertStill(change) {
    await passFrames(viewer);
    await viewer.camera();
    const count = await countPictures();
    await change?.();
    await passFrames(viewer, 10);
    assert.equal(await countPictures(), count);
  }
  const assertTurns = async () =>
    viewer.until((_, count) => window.pictures.length > count + 3, await countPictures());
  await assertStill();
  await viewer.set({ autoRotate: true });
  await assertTurns();
  await viewer.page.emulateMedia({ reducedMotion: 'reduce' });
  await assertStill();
  await viewer.page.emulateMedia({ reducedMotion: 'no-preference' });
  await assertTurns();

  await scrollTo(viewer, 2000);
  await assertStill(() => viewer.set({ background: 'blue' }));
  await viewer.show(texturedPane(), facing());
  assertQuarters(await viewer.screenshot());
  await scrollTo(viewer, 0);
  await assertTurns();
});

test('it works with its script on another origin, under a strict CSP', async (t) => {
  const cdn = await Server.start();
  t.after(() => cdn.close());
  const origin = cdn.url('');
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval';
    connect-src ${origin}; worker-src blob: ${origin}`;
  cdn.put(texturedPane());
  session.server.put({
    'strict.html': `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <script type="module" src="${origin}site/plinth-viewer.js"></script>
      <plinth-viewer display="unlit"><b slot="hotspot" data-position="0 0 0">A</b></plinth-viewer>`,
  });
  const viewer = await session.open(session.server.url('strict.html'));
  await viewer.show(cdn.url('model.obj'), facing());
  assertQuarters(await viewer.screenshot());
  assertColor((await viewer.onScreen()).at(0.4, 0.25), RED);
  assert.ok(await viewer.page.getByText('A', { exact: true }).isVisible());
  // Enough for the worker to start helpers of its own.
  assert.equal((await viewer.load({ 'large.obj': terrain(260) })).triangles, 2 * 260 ** 2);
});
