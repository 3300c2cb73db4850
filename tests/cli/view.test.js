import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { plainPng } from '../support/browser-images.js';
import { PAINTS, pane, paneOf } from '../support/browser-models.js';
import { assertColor, BLUE, GREEN, RED } from '../support/browser-pictures.js';
import { Folder, PLINTH } from './folder.js';

const session = useBrowser();

async function view(folder, ...args) {
  const { printed } = folder.start(PLINTH, 'view', '--no-browser', '--port=0', ...args);
  return session.open(await printed(/http:\S+(?=\n)/));
}

test('a changed model, MTL or image is reloaded, and the camera stays', async (t) => {
  const folder = new Folder(t, paneOf(PAINTS.red));
  const viewer = await view(folder, 'model.obj', '--display', 'unlit');
  await viewer.until((element) => element.report);
  await viewer.setCamera({ eye: [0.5, 0.25, 3], target: [0, 0, 0] });
  const camera = await viewer.camera();
  assertColor((await viewer.screenshot()).center, RED);

  async function reloadAfter(change) {
    const loaded = await viewer.expectEvent('load');
    change();
    const report = await loaded();
    assert.deepEqual(await viewer.camera(), camera);
    return report;
  }
  const write = (files) => reloadAfter(() => folder.write(files));

  const { missing } = await write({ 'model.mtl': 'newmtl only\nmap_Kd skin.png' });
  assert.deepEqual(missing, ['skin.png']);
  for (const color of [GREEN, BLUE]) {
    await write({ 'skin.png': plainPng(color) });
    assertColor((await viewer.screenshot()).center, color);
  }
  folder.write({ saved: pane() + pane({ center: [50, 0, 0] }) });
  const replace = () => renameSync(folder.path('saved'), folder.path('model.obj'));
  assert.equal((await reloadAfter(replace)).triangles, 4);
});

test('a model that is broken at first, or for a while, comes when it is mended', async (t) => {
  const folder = new Folder(t, { 'a.obj': '' });
  const viewer = await view(folder, 'a.obj');
  const notice = viewer.page.getByText('That could not be opened');
  for (const panes of [1, 2]) {
    await notice.waitFor();
    folder.write({ 'a.obj': pane().repeat(panes) });
    await viewer.until((element, count) => element.report?.triangles === count, 2 * panes);
    await notice.waitFor({ state: 'hidden' });
    folder.write({ 'a.obj': '' });
  }
  await notice.waitFor();
  assert.equal(await viewer.run((element) => element.report.triangles), 4);
});
