// The 3D-printing user's job, through the app's own controls.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { drop, onDisk, openApp } from '../support/browser-app.js';
import { assertAccessible } from '../support/browser-axe.js';
import { useBrowser } from '../support/browser.js';
import { totalArea } from '../support/geometry.js';
import { objOf, statements } from '../support/models.js';
import { readWithAssimp } from '../support/second-readers.js';
import { cube, flipped, together, without } from '../support/solids.js';

const session = useBrowser();
const HOLE_COLOR = [0xf5, 0x33, 0x3f];

/** A sound cube, and far from it a small one that lacks a face and has another flipped. */
function plate() {
  const { positions, faces } = together(cube(), without(flipped(cube(4, [60, 0, 0]), [1]), [5]));
  const [good, bad] = [faces.slice(0, 6), faces.slice(6)].map((some) => statements('f', some));
  return `${statements('v', positions)}o good\n${good}o bad\n${bad}`;
}

test('a part is checked, its faults are found, and what is sound is saved', async (t) => {
  const viewer = await openApp(session, { viewport: { width: 900, height: 640 } });
  const { page } = viewer;
  const open = (name, text) => drop(viewer, onDisk(t, { [name]: text }));
  const panel = page.locator('#panel-check');
  const says = (text) => panel.getByText(text, { exact: true }).waitFor();
  const choose = (group, name) =>
    page.getByRole('radiogroup', { name: group }).getByRole('radio', { name, exact: true }).check();

  await open('cube.obj', objOf(cube()));
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  for (const text of ['Watertight', '20 × 20 × 20 mm', '2,400 mm²', '8,000 mm³']) await says(text);
  await choose('Show in', 'cm');
  await says('8 cm³');
  await choose('File is in', 'in');
  await says('50.8 × 50.8 × 50.8 cm');
  await choose('File is in', 'mm');

  await open('inverted.obj', objOf(flipped(cube())));
  await says('Inside out');
  await says('8 cm³');

  await open('plate.obj', plate());
  await says('Not watertight');
  await panel.getByText(/volume is unreliable: the surface is open/).waitFor();
  await panel.getByRole('button', { name: 'Flipped faces 2' }).waitFor();
  const fromAfar = (await viewer.onScreen()).share(HOLE_COLOR);
  assert.ok(fromAfar > 0);
  await panel.getByRole('button', { name: 'Holes 1' }).click();
  await viewer.until(({ camera }) => String(camera.target) === '62,2,4');
  assert.ok((await viewer.onScreen()).share(HOLE_COLOR) > 2 * fromAfar);
  assert.equal((await viewer.screenshot()).share(HOLE_COLOR, 40), 0);
  await assertAccessible(page, 'the Check panel');

  await viewer.run((element) => element.hide('bad'));
  await says('Watertight');
  await page.keyboard.press('e');
  await choose('Format', 'STL');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save as STL' }).click(),
  ]);
  assert.equal(saved.suggestedFilename(), 'plate.stl');
  const { triangles } = await readWithAssimp(new Blob([readFileSync(await saved.path())]), 'stl');
  assert.deepEqual([triangles.length, totalArea(triangles)], [12, 2400]);
  await page.getByText(/STL is usually Z-up/).waitFor();
  await assertAccessible(page, 'the Export panel');
});
