// The app's sample gallery and its Objects panel.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openApp, reportAfter, waitForStatus } from '../support/browser-app.js';
import { pane } from '../support/browser-models.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

test('each sample is fetched when chosen, opens cleanly, and leaves no settings behind', async () => {
  const viewer = await openApp(session);
  const { page } = viewer;
  const fetched = await viewer.run(() =>
    performance.getEntriesByType('resource').map(({ name }) => name),
  );
  assert.ok(!fetched.some((url) => url.includes('samples/')));
  const offline = readFileSync(
    new URL('../../build/site/service-worker.js', import.meta.url),
    'utf8',
  );
  assert.doesNotMatch(offline, /assets\/samples/);

  const settings = () => viewer.run((it) => [it.options, it.camera.fov]);
  const usual = await settings();
  for (const title of ['Cube', 'Wall', 'Knot', 'Hall', 'Room']) {
    await page.getByRole('button', { name: 'Samples' }).click();
    const tile = page.getByRole('dialog').getByRole('button', { name: new RegExp(`^${title}`) });
    assert.deepEqual((await reportAfter(viewer, () => tile.click())).warnings, [], title);
  }
  await viewer.until((it) => it.options.controls === 'walk');
  await viewer.load({ 'pane.obj': pane({}) });
  assert.deepEqual(await settings(), usual);
});

test('the Objects panel tessellates the teapot, and adds, changes and removes a shape', async () => {
  const viewer = await openApp(session, { viewport: { width: 700, height: 620 } });
  const { page } = viewer;
  await page.getByRole('navigation', { name: 'Samples' }).getByText('Teapot').click();
  await page.getByRole('slider', { name: 'Tessellation' }).fill('2');
  await waitForStatus(viewer, '240 triangles');

  await page.getByRole('button', { name: 'Box', exact: true }).click();
  await waitForStatus(viewer, '252 triangles');
  const [teapot, box] = await viewer.run((it) => it.objects());
  assert.ok(box.position[0] - box.shape.width / 2 > teapot.bounds[1][0]);
  assert.equal(box.position[2], box.shape.height / 2);

  const type = async (name, text) => {
    await page.getByRole('spinbutton', { name }).fill(text);
    await page.keyboard.press('Enter');
  };
  await type('Subdivisions', '2');
  await waitForStatus(viewer, '288 triangles');
  await page.getByRole('combobox', { name: 'Parent' }).selectOption('teapot.obj');
  await viewer.until((it) => it.ownerDocument.body.textContent.includes('within its parent'));
  await type('Position Y', '4');
  const { parent, position } = (await viewer.run((it) => it.objects()))[1];
  assert.deepEqual([parent, position[1]], [0, 4]);
  await page.getByRole('button', { name: 'Remove Box' }).click();
  await waitForStatus(viewer, '240 triangles');
});

test("a sample's first picture has its settings, and the hints follow its controls", async () => {
  const viewer = await openApp(session, { viewport: { width: 1100, height: 400 } });
  const { page } = viewer;
  await viewer.run(async (it) => {
    await it.equip();
    const note = ({ detail }) => detail.visible && (window.firstUp ??= it.camera.up);
    it.addEventListener('progress', note);
  });
  const choose = async (name) => {
    await page.getByRole('button', { name: 'Samples' }).click();
    await reportAfter(viewer, () => page.getByRole('dialog').getByRole('button', { name }).click());
  };
  await choose(/^Teapot/);
  assert.deepEqual(await page.evaluate(() => window.firstUp), [0, 0, 1]);

  assert.match(await page.locator('.key-hints').textContent(), /Orbit/);
  await choose(/^Room/);
  await page.locator('.key-hints', { hasText: 'Jump', hasNotText: 'Orbit' }).waitFor();
});

test('on a phone, the problems can be reached while a sheet is open', async () => {
  const viewer = await openApp(session, { viewport: { width: 390, height: 600 } });
  await viewer.load({ 'pane.obj': `mtllib absent.mtl\nusemtl paint\n${pane()}` });
  await viewer.page.getByRole('button', { name: 'Parts', exact: true }).click();
  await viewer.page.getByRole('button', { name: '1 problem' }).click();
  await viewer.page.getByRole('button', { name: 'Choose file for absent.mtl' }).waitFor();
});
