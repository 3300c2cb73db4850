// The surveyor's job, through the app's own controls: read coordinates, measure, export, cut, walk.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { drop, onDisk, openApp } from '../support/browser-app.js';
import { assertColor } from '../support/browser-pictures.js';
import { box } from '../support/browser-solids.js';
import { assertClose } from '../support/browser-vectors.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

const SITE = [500000, 5400000, 300];
const onSite = (point) => point.map((part, axis) => part + SITE[axis]);
/** A yard of 100 by 60 m, and on it a block of 30 by 40 m that is 12 m high. Z is up. */
const SCAN =
  box(onSite([-50, -30, -1]), onSite([50, 30, 0])) +
  box(onSite([10, -20, 0]), onSite([40, 20, 12]));
const SPAN = 110;

test('a surveyor measures, cuts and walks through a georeferenced scan', async (t) => {
  const viewer = await openApp(session, { viewport: { width: 900, height: 520 } });
  const { page } = viewer;
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const open = async (key, id) => {
    await viewer.run((it) => it.focus());
    await page.keyboard.press(key);
    await page.locator(`#panel-${id}`).waitFor();
  };
  await drop(viewer, onDisk(t, { 'site.obj': SCAN }));
  await open('v', 'view');
  await page.getByRole('radiogroup', { name: 'Up axis' }).getByLabel('Z').check();
  await open('m', 'measure');
  const eye = onSite([0, 0, SPAN / 2 / Math.tan(Math.PI / 8)]);
  await viewer.setCamera({ eye, target: SITE, projection: 'orthographic' });
  await viewer.camera();

  /** Seen from above. It misses by a few pixels, as a hand does. */
  const pixelOf = async ([east, north], miss = 3) => {
    const { x, y, width, height } = await page.locator('plinth-viewer').boundingBox();
    const scale = height / SPAN;
    return [x + width / 2 + east * scale + miss, y + height / 2 - north * scale - miss];
  };
  const click = async (...places) => {
    for (const place of places) await page.mouse.click(...(await pixelOf(place)));
  };
  const card = (number) => page.locator('.measurements li').nth(number).locator('dd');
  const figuresOf = async (number) => {
    await card(number).first().waitFor();
    return card(number).allTextContents();
  };

  await click([25, 0]);
  const clicked = (await page.locator('.clicked').textContent()).split(',').map(Number);
  assertClose(clicked, onSite([25, 0, 12]), 1.2);
  assert.equal(clicked[2], 312);

  await press('Distance');
  await page.mouse.move(...(await pixelOf([10, -20])));
  await page.locator('.cursor.snapped').waitFor();
  await click([10, -20], [50, 30]);
  assert.deepEqual(await figuresOf(0), ['65.146', '64.031', '40.000', '50.000', '-12.000']);

  await page.keyboard.press('y');
  await click([10, 20], [-50, 30]);
  await page.keyboard.press('Backspace');
  await click([40, 20], [40, -20]);
  await page.keyboard.press('Enter');
  assert.deepEqual(await figuresOf(1), ['70.000', '70.000']);

  await press('Angle');
  await click([-50, -30]);
  await page.keyboard.press('Escape');
  await click([40, 20], [10, 20], [40, -20]);
  assert.deepEqual(await figuresOf(2), ['53.13°']);

  await press('Area');
  await click([10, -20], [40, -20], [40, 20], [10, 20], [10, -20]);
  assert.deepEqual(await figuresOf(3), ['1200.000', '1200.000', '140.000']);
  await press('Point');
  await click([-50, -30]);
  assert.deepEqual(await figuresOf(4), ['499950.000', '5399970.000', '300.000']);
  await press('Stop');

  await press('Remove Path 1');
  await page.getByRole('textbox', { name: 'Name' }).first().fill('=Roof to gate');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export CSV')]);
  const rows = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\r\n');
  assert.equal(download.suggestedFilename(), 'site-measurements.csv');
  assert.deepEqual(
    rows.map((row) => row.split(',')[1]),
    ['kind', 'distance', 'angle', 'area', 'point'],
  );
  assert.match(rows[1], /^"'=Roof to gate",distance,500010\.0+,5399980\.0+,312\.0+,65\.14599/);

  await open('x', 'section');
  await press('Z');
  await page.getByLabel('At Z').fill('304.5');
  await page.keyboard.press('Enter');
  await viewer.set({ display: 'unlit' });
  const cut = await viewer.screenshot({ width: SPAN, height: SPAN });
  assertColor(cut.pixel(SPAN / 2 + 25, SPAN / 2), [0xf0, 0x70, 0x3c]);
  await click([25, -12]);
  await page.locator('.clicked').filter({ hasText: '304.500' }).waitFor();
  await press('Remove section 1');

  await viewer.setCamera({
    eye: onSite([9, 0, 3]),
    target: onSite([10, 0, 3]),
    projection: 'perspective',
  });
  await open('v', 'view');
  await page.getByRole('radio', { name: 'Walk' }).check();
  await viewer.run((it) => it.focus());
  await page.keyboard.down('KeyW');
  await viewer.until(({ camera: { eye } }) => eye[0] > 500009.75 && eye[2] < 301.651);
  await page.keyboard.up('KeyW');
  assertClose((await viewer.camera()).eye, onSite([10 - 0.2475, 0, 1.65]), 0.005);
});
