// The app's frame: the rail, keys, settings, the View panel, pictures and reopening.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SHORTCUTS } from '../../web/app/shortcuts.js';
import { OPTIONS } from '../../web/element/options.js';
import { drop, onDisk, openApp, waitForStatus } from '../support/browser-app.js';
import { facing, pane, texturedPane } from '../support/browser-models.js';
import { assertColor, assertQuarters, Picture } from '../support/browser-pictures.js';
import { assertClose } from '../support/browser-vectors.js';
import { Viewer } from '../support/browser-viewer.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

const optionsOf = (viewer) => viewer.run((element) => element.options);
const railButton = (page, name) =>
  page.getByRole('navigation', { name: 'Panels' }).getByRole('button', { name });

async function assertOptions(viewer, wanted) {
  const options = await optionsOf(viewer);
  assert.deepEqual(options, { ...options, ...wanted });
}

async function revisit(page, hash = '') {
  await page.goto('about:blank');
  await page.goto(session.server.url(`site/index.html${hash}`));
  await waitForStatus({ page }, 'Demo cube');
  return Viewer.on(page);
}

test('no two commands share a key', () => {
  const keys = Object.values(SHORTCUTS)
    .flatMap(Object.values)
    .flatMap(({ key }) => key.split(' '));
  assert.deepEqual(keys, [...new Set(keys)]);
});

test('each panel opens by its key, alone, and leaves the model uncovered', async () => {
  const { page } = await openApp(session, { viewport: { width: 390, height: 500 } });
  const panel = page.locator('#side').getByRole('region');
  const [model, rail] = [
    page.locator('plinth-viewer'),
    page.getByRole('navigation', { name: 'Panels' }),
  ];
  for (const button of await rail.getByRole('button').all()) {
    const action = await button.innerText();
    await page.keyboard.press((await button.getAttribute('aria-keyshortcuts')).toLowerCase());
    assert.equal(await panel.getByRole('heading', { level: 2 }).innerText(), action);
    const overflow = await panel
      .locator('.panel-body')
      .evaluate((it) => it.scrollWidth - it.clientWidth);
    assert.equal(overflow, 0, `${action} is too wide`);
  }
  assert.equal(await rail.evaluate((it) => it.scrollWidth), 390);
  let [view, side] = [await model.boundingBox(), await panel.boundingBox()];
  assert.ok(view.height > 200 && view.y + view.height <= side.y && side.width === 390);

  await page.setViewportSize({ width: 800, height: 300 });
  [view, side] = [await model.boundingBox(), await panel.boundingBox()];
  assert.ok(side.x + side.width <= view.x);
  await page.getByRole('button', { name: 'Close the panel' }).click();
  assert.equal((await model.boundingBox()).width, view.width + side.width);

  await railButton(page, 'View').hover();
  await page.locator('#tooltip', { hasText: /^ViewV$/ }).waitFor();
});

test('keys and the View panel set the options, which last; those of a link do not', async () => {
  let viewer = await openApp(session);
  const { page } = viewer;
  const displays = [];
  for (const digit of '7654321') {
    await page.keyboard.press(digit);
    displays.unshift((await optionsOf(viewer)).display);
  }
  assert.deepEqual(displays, OPTIONS.display.values);
  await page
    .getByRole('contentinfo')
    .getByText(/Grid 0\.\d/)
    .waitFor();
  for (const key of 'g90=') await page.keyboard.press(key);

  await railButton(page, 'View').click();
  await page.getByRole('radio', { name: 'Unlit' }).check();
  await page.getByRole('switch', { name: 'Hide back faces' }).check();
  await page.locator('input[aria-label=Background]').fill('#204060');
  await page.getByRole('button', { name: 'dark theme' }).click();
  const chosen = {
    display: 'unlit',
    grid: false,
    controls: 'fps',
    speed: 1.5,
    cullBackFaces: true,
  };
  await assertOptions(viewer, chosen);
  assertColor((await viewer.screenshot()).pixel(0, 0), [0x20, 0x40, 0x60]);

  viewer = await revisit(page, '#display=normals&up=z');
  await assertOptions(viewer, { ...chosen, display: 'normals', up: 'z' });
  await page.keyboard.press('-');
  viewer = await revisit(page);
  await assertOptions(viewer, { ...chosen, speed: 1, up: 'auto', background: '#204060' });
  assert.equal((await viewer.camera()).projection, 'orthographic');
  assert.ok(await page.getByRole('radio', { name: 'Orthographic' }).isChecked());
  await page.getByRole('button', { name: 'light theme' }).waitFor();
});

test('a picture is saved at the size that was typed, and typing sets off no key', async (t) => {
  const viewer = await openApp(session);
  const { page } = viewer;
  await drop(viewer, onDisk(t, texturedPane()));
  await viewer.setCamera(facing());
  await page.keyboard.press('2');
  await page.keyboard.press('k');
  const [width, height] = ['Width', 'Height'].map((name) => page.getByRole('spinbutton', { name }));
  await page.getByLabel('Size').selectOption('4K');
  assert.deepEqual([await width.inputValue(), await height.inputValue()], ['3840', '2160']);
  await width.fill('99999');
  await width.press('Enter');
  assert.equal(await width.inputValue(), '8192');
  await width.fill('');
  await width.pressSequentially('153');
  await height.fill('100');
  await page.getByRole('switch', { name: 'Transparent background' }).check();

  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save PNG' }).click(),
  ]);
  const picture = new Picture(readFileSync(await saved.path()));
  assert.deepEqual(
    [saved.suggestedFilename(), picture.width, picture.height],
    ['model.png', 153, 100],
  );
  assertQuarters(picture);
  assert.equal(picture.at(0.05, 0.99)[3], 0);
});

test('a changed file keeps the camera and side files, and another model keeps neither', async (t) => {
  const viewer = await openApp(session);
  const inFolder = Object.entries(texturedPane()).map(([name, file]) => [`house/${name}`, file]);
  await drop(viewer, onDisk(t, Object.fromEntries(inFolder)));
  await viewer.page.keyboard.press('2');
  const camera = facing();
  await viewer.setCamera(camera);
  const changed = texturedPane()['model.obj'] + pane({ center: [3, 0, 0] });
  const report = await drop(viewer, onDisk(t, { 'model.obj': changed }));
  assert.deepEqual([report.triangles, report.missing], [4, []]);
  assert.deepEqual(await viewer.camera(), camera);
  assertQuarters(await viewer.screenshot());
  await viewer.page.keyboard.press('Home');
  assertClose((await viewer.camera()).target, [1.5, 0, 0]);

  await drop(viewer, onDisk(t, { 'model.obj': pane({ center: [500, 0, 0] }) }));
  await viewer.until((element) => element.camera.target[0] === 500);
  const other = await drop(viewer, onDisk(t, { 'other.obj': changed }));
  assert.deepEqual(other.missing, ['model.mtl']);
  assertClose((await viewer.camera()).target, [1.5, 0, 0]);

  session.server.put(texturedPane());
  await viewer.page.evaluate(() => void (location.hash = 'model=/model.obj'));
  await waitForStatus(viewer, 'model.obj');
  await viewer.setCamera(camera);
  assert.equal((await drop(viewer, onDisk(t, { 'model.obj': changed }))).triangles, 4);
  assert.deepEqual(await viewer.camera(), camera);
  assertQuarters(await viewer.screenshot());
});
