// Patches, shapes and placement, through the element.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, pane } from '../support/browser-models.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';
import { times } from '../support/models.js';
import { bptOf, netOf, surfaceOf } from '../support/patches.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit', up: 'y', background: '#000' }, (it) => (viewer = it));

const call = (method, ...args) =>
  viewer.run((it, [method, args]) => it[method](...args), [method, args]);
const report = () => viewer.run((it) => it.report);
const pickMiddle = () => call('pick', VIEWER_SIZE.width / 2, VIEWER_SIZE.height / 2);
const middleColor = async () => (await viewer.screenshot()).pixel(32, 32).slice(0, 3);

/** Three wide, with a middle that is 9/16 of 2 high, and a flat border. */
const DOME = netOf(4, 4, (x, y) => [x - 1.5, y - 1.5, x % 3 && y % 3 ? 2 : 0]);

test('the report, picks and inspections follow the tessellation level', async () => {
  const files = { 'dome.obj': `${pane({ center: [9, 0, 0], side: 1 })}o dome\n${surfaceOf(DOME)}` };
  assert.equal((await viewer.show(files, facing({ span: 4 }))).triangles, 2 + 2 * 16 ** 2);
  assertClose((await pickMiddle()).point, [0, 0, 1.125], 1e-4);

  const lowest = await viewer.run((it) => (it.set({ tessellation: 1 }), it.report));
  assert.deepEqual([lowest.triangles, lowest.bounds[1]], [4, [9.5, 1.5, 0]]);
  assertClose((await pickMiddle()).point, [0, 0, 0], 1e-4);
  assertClose((await call('inspect')).area, 10);

  await call('hide', 'dome');
  await viewer.set({ tessellation: 2 });
  assert.equal(await pickMiddle(), null);
  await call('show');
  assertClose((await pickMiddle()).point, [0, 0, 1.125], 1e-4);
  assert.equal((await viewer.add({ 'more.bpt': bptOf([DOME]) })).triangles, 2 + 8 + 8);
  for (const tessellation of [0, 2.5, 65])
    await assert.rejects(viewer.set({ tessellation }), /whole number from 1 to 64/);
});

test('an export and an inspection keep the level that they began with', async () => {
  await viewer.set({ tessellation: 4 });
  await viewer.load({ 'dome.bpt': bptOf([DOME]) });
  const [stlBytes, triangles] = await viewer.run(async (it) => {
    // The jobs get no chunk until the next level has been drawn.
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => postMessage.apply(this, message));
    };
    const jobs = Promise.all([it.export('stl'), it.inspect()]);
    while (held.length < 2) await new Promise((resolve) => setTimeout(resolve));
    it.set({ tessellation: 2 });
    await it.rendered();
    Object.assign(Worker.prototype, { postMessage });
    for (const send of held) send();
    const [file, inspection] = await jobs;
    return [file.size, inspection.triangles];
  });
  assert.deepEqual([stlBytes, triangles], [84 + 50 * 32, 32]);
});

test('a model with too many patches for the level gets a lower one, and says so', async () => {
  await viewer.set({ tessellation: 1 });
  const nets = times(1000, (i) => netOf(2, 2, (x, y) => [i + x, y, 0]));
  await viewer.load({ 'strip.bpt': bptOf(nets) });
  // Back to 1 before eight million triangles are drawn.
  const [high, low] = await viewer.run(async (it) => {
    it.set({ tessellation: 64 });
    if (it.report.triangles === 2000)
      await new Promise((resolve) => it.addEventListener('objects-change', resolve));
    return [it.report, (it.set({ tessellation: 1 }), await it.rendered(), it.report)];
  });
  assert.deepEqual(
    [high.triangles, high.warnings[0].code],
    [2000 * 63 ** 2, 'tessellation-lowered'],
  );
  assert.deepEqual([low.triangles, low.warnings], [2000, []]);
});

test('shapes are models like any other, and keep their places when files are added', async () => {
  await call('clear');
  assert.equal(await call('addShape', { type: 'box', width: 2, color: 'red' }), 0);
  assert.deepEqual(await middleColor(), [255, 0, 0]);
  assert.equal((await pickMiddle()).model, 0);

  await viewer.add({ 'pane.obj': pane({ center: [0, 0, -5], side: 1 }) });
  assert.equal(await call('addShape', { type: 'box', position: [9, 0, 0] }), 2);
  const added = await viewer.add({ 'other.obj': pane({ center: [0, 0, -6], side: 1 }) });
  assert.deepEqual(
    [added.models, added.triangles],
    [['Box', 'pane.obj', 'Box 2', 'other.obj'], 28],
  );
  assert.deepEqual(
    (await call('parts')).map(({ name }) => name),
    added.models,
  );

  await call('changeShape', 0, { height: 3, color: '#00f' });
  assert.deepEqual(await middleColor(), [0, 0, 255]);
  assertClose((await call('inspect')).area, 22 + 1 + 6 + 1);
  await call('removeShape', 0);
  assert.deepEqual((await report()).models, ['pane.obj', 'Box 2', 'other.obj']);
  assertClose((await call('inspect')).area, 8);

  await viewer.load({ 'pane.obj': pane({}) });
  assert.deepEqual((await report()).models, ['pane.obj']);
  await call('clear');
  await call('addShape', { type: 'cone', slices: 4, height: 3 });
  const { watertight, insideOut, volume } = await call('inspect');
  assert.deepEqual([watertight, insideOut], [true, false]);
  assertClose(volume, 0.5);
  await call('removeShape', 0);
  assert.equal(await report(), null);
});

test('a bad shape is refused, and changes nothing', async () => {
  await viewer.load({ 'pane.obj': pane({}) });
  await call('addShape', { type: 'sphere' });
  const before = await call('objects');
  for (const [message, ...args] of [
    [/one of box/, 'addShape', { type: 'torus' }],
    [/no "radius"/, 'addShape', { type: 'box', radius: 1 }],
    [/both be 0/, 'addShape', { type: 'cone', bottomRadius: 0 }],
    [/no model 7/, 'addShape', { type: 'box', parent: 7 }],
    [/whole number from 3/, 'changeShape', 1, { slices: 2 }],
    [/CSS colour/, 'changeShape', 1, { color: 'pale' }],
    [/no shape/, 'removeShape', 0],
  ])
    await assert.rejects(call(...args), message);
  assert.deepEqual(await call('objects'), before);
});

test('children move with their parents, in doubles, and cycles are refused', async () => {
  await call('clear');
  await call('addShape', { type: 'grid', position: [5400000.125, 0, 0] });
  await call('addShape', { type: 'grid', parent: 0, position: [1, 0, 0], scale: [1, 3, 1] });
  await call('addShape', { type: 'box', parent: 1, position: [0, 2, 0], rotation: [0, 0, 90] });
  await call('place', 0, { position: [5400000.125, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2] });
  const matrix = async (index) => (await call('objects'))[index].matrix;
  assert.deepEqual(await matrix(2), [0, 6, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0, 5400000.125, 12, -2, 1]);
  await viewer.setCamera(facing({ target: [5400000.125, 12, -2], span: 10 }));
  assertClose((await pickMiddle()).point, [5400000.125, 12, -1], 1e-4);

  await assert.rejects(call('place', 0, { parent: 2 }), /own ancestor/);
  await assert.rejects(call('place', 1, { parent: 1 }), /own ancestor/);
  const before = await matrix(2);
  await call('removeShape', 1);
  assert.equal((await call('objects'))[1].parent, 0);
  assertClose(await matrix(1), before, 1e-9);
});

test('setParent leaves a model where it is', async () => {
  await call('clear');
  await call('addShape', {
    type: 'box',
    position: [1, 2, 3],
    rotation: [20, 30, 40],
    scale: [2, 2, 2],
  });
  await call('addShape', { type: 'box' });
  for (const rotation of [
    [10, -70, 160],
    [25, 90, 0],
    [25, -90, 15],
  ]) {
    await call('place', 1, { position: [4, 0, -1], rotation, scale: [1, -3, 0.5] });
    const { matrix } = (await call('objects'))[1];
    for (const parent of [0, null]) {
      await call('setParent', 1, parent);
      const child = (await call('objects'))[1];
      assert.equal(child.parent, parent);
      assertClose(child.matrix, matrix, 1e-9);
    }
  }
  await assert.rejects(call('setParent', 1, 1), /own ancestor/);
});

test('a placement lasts into the next version before any feature has been fetched', async () => {
  const plain = await session.openViewer();
  const [{ position }] = await plain.run(async (it, text) => {
    const file = { path: 'a.obj', blob: new Blob([text]) };
    await it.load(file);
    it.place(0, { position: [5, 0, 0] });
    await it.load(file, { keepCamera: true });
    return it.objects();
  }, pane());
  assert.deepEqual(position, [5, 0, 0]);
});

test('a shape beside a file does not make its next version another subject', async () => {
  await viewer.load({ 'same.obj': pane() });
  await call('measure', { kind: 'point', points: [[0, 0, 0]] });
  await call('addShape', { type: 'box' });
  await viewer.load({ 'same.obj': pane() });
  assert.equal((await call('measurements')).length, 1);
  await viewer.load({ 'other.obj': pane() });
  assert.deepEqual(await call('measurements'), []);
});

test('a file that is read again keeps what was set up for it, and another file does not', async () => {
  const named = (...names) => names.map((name) => `o ${name}\n${pane()}`).join('');
  const reload = (path, text) =>
    viewer.run(
      (it, [path, text]) => it.load({ path, blob: new Blob([text]) }, { keepCamera: true }),
      [path, text],
    );
  const hiddenNames = async () => {
    const [[root], { hidden }] = [await call('parts'), await call('partStates')];
    return root.children.filter(({ part }) => hidden.parts.includes(part)).map(({ name }) => name);
  };
  await viewer.load({ 'house.obj': named('roof', 'door') });
  await call('hide', 'roof');
  await call('place', 0, { position: [1, 2, 3] });
  await call('addShape', { type: 'box', parent: 0 });
  await call('measure', { kind: 'point', points: [[0, 0, 0]] });
  const placed = async () =>
    (await call('objects')).map(({ parent, position, matrix }) => [parent, position, matrix]);
  const before = await placed();

  await assert.rejects(reload('house.obj', ''));
  await reload('new/house.obj', named('wall', 'door', 'roof'));
  assert.deepEqual(await hiddenNames(), ['roof']);
  assert.deepEqual(await placed(), before);
  assert.equal((await call('measurements')).length, 1);

  assert.deepEqual((await reload('barn.obj', named('roof', 'door'))).models, ['barn.obj']);
  assert.deepEqual([await hiddenNames(), await call('measurements')], [[], []]);
});

test('lights and hotspots follow their models when a shape is removed', async () => {
  await viewer.load({ 'pane.obj': pane() });
  const [lights, hotspots] = await viewer.run(async (it) => {
    for (const type of ['box', 'sphere']) await it.addShape({ type });
    await it.setLights([0, 1, 2].map((model) => ({ type: 'point', model, range: model })));
    it.innerHTML = [0, 1, 2].map((i) => `<b slot="hotspot" data-model="${i}"></b>`).join('');
    await it.removeShape(1);
    const found = [await it.lights(), [...it.children].map(({ dataset }) => dataset.model)];
    it.replaceChildren();
    await it.setLights();
    return found;
  });
  assert.deepEqual(
    lights.map(({ model, range }) => `${model} was ${range}`),
    ['0 was 0', '1 was 2'],
  );
  assert.deepEqual(hotspots, ['0', '-1', '1']);
});
