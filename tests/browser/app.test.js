// index.html, from the files on a disk to what the page says of them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { BlobReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import {
  choose,
  dragOver,
  drop,
  onDisk,
  openApp,
  reportAfter,
  waitForStatus,
} from '../support/browser-app.js';
import { quartersPng } from '../support/browser-images.js';
import { facing, pane, paneOf, terrain, texturedPane } from '../support/browser-models.js';
import { assertQuarters } from '../support/browser-pictures.js';
import { removeWebGl } from '../support/browser-spies.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

const HOUSE = {
  'house/model.obj': texturedPane()['model.obj'],
  'house/model.mtl': 'newmtl only\nmap_Kd maps/skin.png',
  'house/maps/skin.png': quartersPng(),
};

async function assertTextured(viewer) {
  await viewer.set({ display: 'unlit' });
  await viewer.setCamera(facing());
  assertQuarters(await viewer.screenshot());
}

async function zip(files) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content] of Object.entries(files))
    await writer.add(path, new BlobReader(new Blob([content])));
  return writer.close();
}

test('the page opens on a textured cube, which turns until the user takes over', async () => {
  const viewer = await openApp(session, { reducedMotion: 'no-preference' });
  const { triangles, textures, warnings } = await viewer.run((element) => element.report);
  assert.deepEqual([triangles, textures, warnings], [12, 1, []]);
  await viewer.page.getByText('Drop a model anywhere').waitFor();

  const before = await viewer.camera();
  await viewer.until(({ camera }, x) => Math.abs(camera.eye[0] - x) > 0.1, before.eye[0]);
  await viewer.page.keyboard.down('KeyW');
  await viewer.until(({ options }) => !options.autoRotate);
});

test('Open takes loose files, and the status line tells of them', async (t) => {
  const viewer = await openApp(session);
  await choose(viewer, 'Open', onDisk(t, texturedPane()));
  await waitForStatus(viewer, /model\.obj\s+2 triangles · \d+ bytes · [\d.]+ m?s/);
  assert.equal(await viewer.page.title(), 'model.obj · Plinth');
  await assertTextured(viewer);
});

test('a folder can be chosen', async (t) => {
  const viewer = await openApp(session);
  await choose(viewer, 'Open a folder', onDisk(t, HOUSE));
  await assertTextured(viewer);
});

const DROPS = {
  'loose files': texturedPane,
  'a folder': () => HOUSE,
  'a zip': async () => ({ 'house.zip': await zip(HOUSE) }),
  'a model with one image and no MTL': () => ({ 'a.obj': pane(), 'b.png': quartersPng() }),
};
for (const [name, makeFiles] of Object.entries(DROPS)) {
  test(`a drop of ${name} opens, with no request`, async (t) => {
    const viewer = await openApp(session);
    const letGo = await dragOver(viewer, onDisk(t, await makeFiles()));
    await viewer.page.getByText('Drop to open').waitFor();
    await reportAfter(viewer, letGo);
    await viewer.page.getByText('Drop to open').waitFor({ state: 'hidden' });
    await assertTextured(viewer);
    assert.deepEqual(session.server.requests, []);
  });
}

test('an image dropped later textures the model, and the view stays', async (t) => {
  const viewer = await openApp(session);
  await drop(viewer, onDisk(t, { 'a.obj': pane() }));
  await viewer.setCamera(facing({ span: 7 }));
  await drop(viewer, onDisk(t, { 'b.png': quartersPng() }));
  await viewer.page.getByRole('button', { name: '1 note' }).waitFor();
  assert.deepEqual(await viewer.camera(), facing({ span: 7 }));
  await assertTextured(viewer);
});

test("a bad file's message is shown, and the model and camera stay", async (t) => {
  const viewer = await openApp(session);
  await drop(viewer, onDisk(t, texturedPane()));
  await viewer.setCamera(facing({ span: 7 }));
  const letGo = await dragOver(viewer, onDisk(t, { 'bad.obj': 'v 0 0 0\nf 1 2 3\n' }));
  await letGo();
  const alert = viewer.page.getByRole('alert');
  assert.match(await alert.textContent(), /bad\.obj, line 2: .*out of range/);
  await waitForStatus(viewer, 'model.obj');
  assert.deepEqual(await viewer.camera(), facing({ span: 7 }));
  await assertTextured(viewer);
  await viewer.page.getByRole('button', { name: 'Dismiss' }).click();
  await alert.waitFor({ state: 'hidden' });
});

test('a long load shows its progress, and Cancel brings back the model and camera', async (t) => {
  const viewer = await openApp(session);
  const { page } = viewer;
  await drop(viewer, onDisk(t, texturedPane()));
  await viewer.setCamera(facing({ span: 7 }));
  session.server.putSlowly('large.obj', terrain(300), terrain(200));
  const shown = await viewer.expectEvent('progress', { visible: true });
  await page.evaluate(() => void (location.hash = 'model=/large.obj'));
  await shown();
  const bar = page.getByRole('progressbar');
  const position = await bar.evaluate((it) => it.position);
  assert.ok(position > 0 && position < 1, `the bar is at ${position}`);

  await page.getByRole('button', { name: 'Cancel' }).click();
  await bar.waitFor({ state: 'hidden' });
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.deepEqual(await viewer.camera(), facing({ span: 7 }));
  await assertTextured(viewer);
});

test('Problems lists a missing file; one picked for it is used, and the view stays', async (t) => {
  const viewer = await openApp(session);
  await drop(viewer, onDisk(t, paneOf('map_Kd C:\\art\\rust.jpg')));
  await viewer.setCamera(facing({ span: 7 }));
  await viewer.page.getByRole('button', { name: '1 problem' }).click();
  const panel = viewer.page.getByRole('region', { name: 'Problems' });
  assert.match(await panel.innerText(), /model\.mtl · line 2.*rust\.jpg" was not found.*Add/s);

  const standIn = onDisk(t, { 'other name.png': quartersPng() });
  const report = await choose(viewer, 'Choose file for C:\\art\\rust.jpg', standIn);
  assert.deepEqual(report.warnings, []);
  await panel.waitFor({ state: 'hidden' });
  assert.deepEqual(await viewer.camera(), facing({ span: 7 }));
  await assertTextured(viewer);
});

test('names from files stay text', async (t) => {
  const viewer = await openApp(session);
  const { page } = viewer;
  const markup = '<img id=planted src=planted>';
  const obj = `mtllib ${markup}.mtl\n${markup}\n${pane()}`;
  await drop(viewer, onDisk(t, { [`${markup}.obj`]: obj }));
  await waitForStatus(viewer, `${markup}.obj`);
  await page.getByRole('button', { name: /problems/ }).click();
  await page.getByText(`"${markup}.mtl" was not found`).waitFor();
  const letGo = await dragOver(viewer, onDisk(t, { [`${markup}.obj`]: '' }));
  await letGo();
  await page.getByRole('alert').filter({ hasText: markup }).waitFor();
  assert.equal(await page.locator('#planted').count(), 0);
});

test("the viewer's background follows the theme", async () => {
  const viewer = await openApp(session, { colorScheme: 'light' });
  const brightness = async () =>
    (await viewer.screenshot({ width: 64, height: 16 })).pixel(0, 0)[0];
  assert.ok((await brightness()) > 200);
  await viewer.page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  assert.ok((await brightness()) < 50);
});

test('another encoding finds a file with a foreign name, and the view stays', async (t) => {
  const viewer = await openApp(session);
  const files = paneOf('map_Kd tür.png', { 'tür.png': quartersPng() });
  await drop(
    viewer,
    onDisk(t, { ...files, 'model.mtl': Buffer.from(files['model.mtl'], 'latin1') }),
  );
  await viewer.setCamera(facing({ span: 7 }));
  await viewer.page.getByRole('button', { name: 'View', exact: true }).click();
  const menu = viewer.page.getByLabel('Encoding');
  await reportAfter(viewer, () => menu.selectOption('Western European'));
  assert.deepEqual(await viewer.camera(), facing({ span: 7 }));
  await assertTextured(viewer);
});

test('a link gives the model, options and camera, and a bad value costs only itself', async () => {
  session.server.put(texturedPane());
  const link = 'model=/model.obj&camera=1,2,3,0,0,0,0,1,0,30&cullBackFaces=true&speed=fast';
  const viewer = await session.open(session.server.url(`site/index.html#${link}`));
  await viewer.until(({ camera }) => camera.fov === 30);
  assert.deepEqual((await viewer.camera()).eye, [1, 2, 3]);
  assert.equal(await viewer.run(({ options }) => options.cullBackFaces), true);
  assert.match(await viewer.page.getByRole('alert').textContent(), /"speed"/);
  await assertTextured(viewer);
});

test('without WebGL2 the page says so once, and invites no drop', async () => {
  const address = session.server.url('site/index.html');
  const { page } = await session.open(address, { prepare: removeWebGl });
  await page.locator('plinth-viewer').getByText('WebGL2').waitFor();
  await page.getByText('Drop a model anywhere').waitFor({ state: 'hidden' });
  assert.equal(await page.getByRole('alert').count(), 1);
});

test('./serve.py model.obj opens the model with its side files', async (t) => {
  const [house] = onDisk(t, HOUSE);
  const serve = fileURLToPath(new URL('../../serve.py', import.meta.url));
  const child = spawn(serve, ['--no-browser', '--port=0', `${house}/model.obj`]);
  t.after(() => child.kill());
  child.stderr.pipe(process.stderr);
  let address;
  for await (const line of createInterface({ input: child.stdout }))
    if (([address] = line.match(/http:\S+/) ?? []).length) break;
  const viewer = await session.open(address);
  await waitForStatus(viewer, 'model.obj');
  await assertTextured(viewer);
});
