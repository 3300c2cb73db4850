// The contract of <plinth-viewer>.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { quartersPng } from '../support/browser-images.js';
import { facing, PAINTS, pane, paneOf, texturedPane } from '../support/browser-models.js';
import {
  assertColor,
  assertQuarters,
  BLUE,
  GREEN,
  Picture,
  RED,
} from '../support/browser-pictures.js';
import { removeWebGl } from '../support/browser-spies.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit', background: 'blue' }, (it) => (viewer = it));

const BAD_FILE = { 'bad.obj': 'v 0 0 0\nf 1 2 3\n' };

test('without WebGL2, ready and load reject, and the element says why', async () => {
  const bare = await session.openViewer({ prepare: removeWebGl });
  assert.equal(await bare.run((element) => element.ready.catch(({ code }) => code)), 'no-webgl2');
  await assert.rejects(bare.load(texturedPane()), { code: 'no-webgl2' });
  assert.match(await bare.page.getByRole('alert').textContent(), /WebGL2/);
});

test('load reports on the model, frames it, and has drawn it when it resolves', async () => {
  const report = await viewer.load(texturedPane());
  const { triangles, lines, points, vertices, parts, materials, textures } = report;
  assert.deepEqual(
    { triangles, lines, points, vertices, parts, materials, textures },
    { triangles: 2, lines: 0, points: 0, vertices: 4, parts: 1, materials: 1, textures: 1 },
  );
  assert.deepEqual(report.bounds.flat(), [-1, -1, 0, 1, 1, 0]);
  assert.deepEqual([report.missing, report.warnings], [[], []]);
  assert.ok(new Picture(await viewer.page.screenshot()).share(GREEN) > 0.02);
});

test('load takes a File, a URL and { path, blob }, and shows every model', async () => {
  session.server.put({ 'third.obj': pane({ center: [6, 0, 0] }) });
  const load = (element, [first, second]) =>
    element.load([
      new File([first], 'first.obj'),
      { path: 'deep/second.obj', blob: new Blob([second]) },
      new URL('third.obj', location),
    ]);
  const report = await viewer.run(load, [pane(), pane({ center: [3, 0, 0] })]);
  assert.deepEqual(report.models, ['first.obj', 'deep/second.obj', 'third.obj']);
  assert.deepEqual(report.bounds.flat(), [-1, -1, 0, 7, 1, 0]);
});

test('a failed load names the file, line and cause, and changes nothing', async () => {
  await viewer.show(texturedPane(), facing());
  const errors = await viewer.record('error');
  const message = /bad\.obj, line 2: .*out of range/;
  await assert.rejects(viewer.load(BAD_FILE), { code: 'nothing-drawable', message });
  assert.match((await errors())[0].message, message);
  assert.deepEqual(await viewer.camera(), facing());
  assertQuarters(await viewer.screenshot());
  const loadNumber = (element) => element.load(42).catch(({ code }) => code);
  assert.equal(await viewer.run(loadNumber), 'bad-argument');
});

test('add supplies a texture, a changed MTL and a second model, and keeps the camera', async () => {
  const { 'skin.png': skin, ...withoutSkin } = texturedPane();
  assert.deepEqual((await viewer.show(withoutSkin, facing())).missing, ['skin.png']);
  assert.deepEqual((await viewer.add({ 'skin.png': skin })).missing, []);
  assertQuarters(await viewer.screenshot());

  await viewer.add({ 'model.mtl': 'newmtl only\nmap_Kd -s 0.5 1 skin.png' });
  assertQuarters(await viewer.screenshot(), [RED, RED, BLUE, BLUE]);

  const small = pane({ center: [0, 0, 0.1], side: 0.5, color: [0, 1, 0] });
  assert.equal((await viewer.add({ 'small.obj': small })).triangles, 4);
  assertColor((await viewer.screenshot()).center, GREEN);
  assert.deepEqual(await viewer.camera(), facing());
});

test('an image that is added again replaces the earlier one', async () => {
  await viewer.show(texturedPane(), facing());
  await viewer.add({ 'skin.png': quartersPng([BLUE, RED, RED, GREEN]) });
  assertQuarters(await viewer.screenshot(), [BLUE, RED, RED, GREEN]);
});

test('a failed add changes nothing', async () => {
  await viewer.show(texturedPane(), facing());
  await assert.rejects(viewer.add(BAD_FILE), /bad\.obj/);
  assertQuarters(await viewer.screenshot());
});

test('the newest load wins over a slow download, without an error event', async () => {
  const release = session.server.putSlowly('slow.obj', pane(), pane());
  const [errors, loads] = [await viewer.record('error'), await viewer.record('load')];
  const started = await viewer.expectEvent('progress');
  const displaced = assert.rejects(viewer.load('slow.obj'), { name: 'AbortError' });
  await started();
  await viewer.show(texturedPane(), facing());
  release();
  await displaced;
  assertQuarters(await viewer.screenshot());
  assert.deepEqual([(await errors()).length, (await loads()).length], [0, 1]);
});

test('of loads started together, only the last resolves', async () => {
  const race = (element, obj) =>
    Promise.all(
      ['a.obj', 'b.obj', 'c.obj'].map((name) =>
        element.load(new File([obj], name)).then(
          ({ models }) => models[0],
          (error) => error.name,
        ),
      ),
    );
  assert.deepEqual(await viewer.run(race, pane()), ['AbortError', 'AbortError', 'c.obj']);
});

test('a signal cancels a load, and the earlier model stays', async () => {
  await viewer.show(texturedPane(), facing());
  session.server.putSlowly('slow.obj', pane(), pane());
  const cancel = (element) => {
    const controller = new AbortController();
    element.addEventListener('progress', () => controller.abort(), { once: true });
    return element.load('slow.obj', { signal: controller.signal }).catch(({ name }) => name);
  };
  assert.equal(await viewer.run(cancel), 'AbortError');
  assertQuarters(await viewer.screenshot());
});

test('progress never goes back, and ends at 1', async () => {
  const progress = await viewer.record('progress');
  await viewer.load(texturedPane());
  const fractions = (await progress()).map(({ fraction }) => fraction ?? 0);
  assert.deepEqual(fractions, [...fractions].sort());
  assert.equal(fractions.at(-1), 1);
});

test('an unknown option or a bad value throws, and changes nothing', async () => {
  const before = await viewer.run((element) => element.options);
  const BAD = { shiny: true, controls: 'boat', background: 'blurple', speed: NaN, encoding: 'x' };
  for (const [name, value] of Object.entries(BAD))
    await assert.rejects(viewer.set({ display: 'shaded', [name]: value }), new RegExp(name));
  assert.deepEqual(await viewer.run((element) => element.options), before);
});

test('assigning some of the camera keeps the rest, in doubles, and is announced', async () => {
  await viewer.show(texturedPane(), facing());
  await viewer.camera();
  const changed = await viewer.expectEvent('camera-change');
  const changes = { target: [0.1, 5_400_000.123, 0], fov: 30 };
  await viewer.setCamera(changes);
  assert.deepEqual(await changed(), { camera: { ...facing(), ...changes }, byUser: false });
  for (const bad of [{ eye: [0, NaN, 0] }, { eye: changes.target }, { fov: 180 }, { zoom: 2 }])
    await assert.rejects(viewer.setCamera(bad));
  assert.deepEqual(await viewer.camera(), { ...facing(), ...changes });
});

test('a camera that is assigned during a load is kept', async () => {
  const loadAndLook = (element, { obj, camera }) => {
    const loading = element.load(new File([obj], 'a.obj'));
    element.camera = camera;
    return loading;
  };
  await viewer.run(loadAndLook, { obj: pane({ side: 50 }), camera: facing() });
  assert.deepEqual(await viewer.camera(), facing());
});

test('frame() straight after place() frames the model where it now is', async () => {
  await viewer.show(paneOf(PAINTS.red), facing());
  await viewer.run((element) => {
    element.place(0, { position: [50, 0, 0] });
    element.frame();
  });
  assertClose((await viewer.camera()).target, [50, 0, 0]);
  assertColor((await viewer.screenshot()).center, RED);
});

test('up: z turns the camera, and leaves file coordinates alone', async () => {
  await viewer.set({ up: 'z' });
  await viewer.load({ 'a.obj': pane({ center: [1, 2, 3] }) });
  const { up, target } = await viewer.camera();
  assertClose([up, target], [0, 0, 1, 1, 2, 3]);
});

test('attributes load a model and set options', async () => {
  session.server.put(texturedPane());
  const marked = await session.openViewer({
    attributes: 'src="model.obj" alt="A pane" display="unlit" cull-back-faces speed="2"',
  });
  await marked.until((element) => element.report?.textures);
  await marked.page.getByRole('img', { name: 'A pane' }).waitFor();
  const read = () =>
    marked.run(({ options }) => [options.display, options.cullBackFaces, options.speed]);
  assert.deepEqual(await read(), ['unlit', true, 2]);

  await marked.run((element) => {
    element.removeAttribute('display');
    element.setAttribute('cull-back-faces', 'false');
    element.setAttribute('speed', 'fast');
  });
  assert.deepEqual(await read(), ['shaded', false, 2]);
});

test('a src that fails is explained in the element', async () => {
  const { page } = await session.openViewer({ attributes: 'src="absent.obj"' });
  assert.match(await page.getByRole('alert').textContent(), /absent\.obj.*404/);
});

test('a hidden element loads and takes screenshots, and is framed once shown', async () => {
  const hidden = await session.openViewer({ attributes: 'hidden display="unlit"' });
  await hidden.load(paneOf(PAINTS.red));
  assertColor((await hidden.screenshot()).center, RED);
  await hidden.run((element) => {
    element.hidden = false;
    element.style.width = '40px';
  });
  const picture = await hidden.onScreen();
  assertColor(picture.center, RED);
  assert.deepEqual(picture.at(0, 0.5), picture.at(0, 0), 'it fits the narrow element');
});

test('load, rendered and screenshot settle in a hidden tab', async () => {
  // A headless tab is never hidden, so this one is given what that means: no frames, slow timers.
  const prepare = () => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = window.setTimeout = () => 1;
  };
  const behind = await session.openViewer({ prepare, attributes: 'display="unlit"' });
  await behind.show(texturedPane(), facing());
  assert.deepEqual(await behind.camera(), facing());
  assertQuarters(await behind.screenshot());
});

test('an element that is moved in the page keeps its model', async () => {
  await viewer.show(texturedPane(), facing());
  await viewer.run((element) => document.body.prepend(element));
  assertQuarters(await viewer.onScreen());
});
