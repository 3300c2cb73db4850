// Measurements through the element's API.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { facing, pane } from '../support/browser-models.js';
import { box } from '../support/browser-solids.js';
import { assertClose } from '../support/browser-vectors.js';
import { shareViewer, useBrowser, VIEWER_SIZE } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit' }, (it) => (viewer = it));
afterEach(() => viewer.run((it) => it.removeMeasurement()));

const ORIGINS = [
  [0, 0, 0],
  [500000, 5400000, 300],
];
const from = (origin, ...points) => points.map((point) => point.map((part, i) => part + origin[i]));
const measure = (request) => viewer.run((it, request) => it.measure(request), request);
const list = () => viewer.run((it) => it.measurements());

test('every kind gives the known figures, at the origin and in survey coordinates', async () => {
  await viewer.set({ up: 'z' });
  for (const origin of ORIGINS) {
    const of = (kind, ...points) => measure({ kind, points: from(origin, ...points) });
    const { length, planLength, delta } = await of('distance', [0, 0, 0], [3, -4, 12]);
    assertClose([length, planLength, ...delta], [13, 5, 3, -4, 12], 1e-9);
    assertClose([(await of('path', [0, 0, 0], [3, 4, 0], [3, 4, 2])).length], [7], 1e-9);
    assertClose([(await of('angle', [1, 0, 1], [0, 0, 0], [0, 1, 1])).angle], [60], 1e-9);
    // An L on a slope of 3 in 4.
    const corners = [0, 0, 0.4, 0, 0.4, 0.1, 0.1, 0.1, 0.1, 0.3, 0, 0.3];
    const sloped = [0, 2, 4, 6, 8, 10].map((i) => [corners[i], corners[i + 1], 0.75 * corners[i]]);
    const { area, planArea } = await of('area', ...sloped);
    assertClose([area, planArea], [0.075, 0.06], 1e-8);
  }
});

test('picked corners of a 100 m model measure the same to 0.1 mm wherever it is', async () => {
  const corners = [
    [-49.1234, -30.4321, 0],
    [50.8766, 31.2468, 7.7777],
  ];
  for (const origin of ORIGINS) {
    const [target] = from(origin, [0, 0, 0]);
    const camera = facing({ target, span: 100, projection: 'orthographic' });
    await viewer.show({ 'site.obj': box(...from(origin, ...corners)) }, camera);
    const pixels = corners.map(([x, y]) => [
      VIEWER_SIZE.width / 2 + 1.5 * x + 2,
      VIEWER_SIZE.height / 2 - 1.5 * y - 2,
    ]);
    const { length, delta } = await viewer.run(async (it, pixels) => {
      const picks = await Promise.all(pixels.map(([x, y]) => it.pick(x, y, { snap: true })));
      return it.measure({ kind: 'distance', points: picks.map(({ point }) => point) });
    }, pixels);
    assertClose([length, ...delta], [Math.hypot(100, 61.6789), 100, 61.6789, 0], 5e-5);
  }
});

test('they are labelled on screen but in no screenshot, and go only with their model', async () => {
  await viewer.show({ 'a.obj': pane() }, facing({ span: 4 }));
  const bare = await viewer.screenshot();
  const { id } = await measure({
    kind: 'distance',
    points: from([0, 0, 0], [-1, 0, 0], [1, 0, 0]),
  });
  await measure({ id, name: '<b>Sill</b>' });
  await viewer.run((it) => it.rendered());
  const label = viewer.page.locator('[part=label]');
  assert.equal(await label.textContent(), '<b>Sill</b>2.000');
  const { x, width } = await label.boundingBox();
  assertClose([x + width / 2], [VIEWER_SIZE.width / 2], 1);
  assert.equal((await viewer.screenshot()).difference(bare), 0);

  await viewer.setCamera({ eye: [0, 0, -1], target: [0, 0, -2] });
  await label.waitFor({ state: 'hidden' });
  await viewer.load({ 'a.obj': pane({ side: 3 }) });
  await viewer.add({ 'b.obj': pane() });
  assert.equal((await list()).length, 1);
  await viewer.load({ 'c.obj': pane() });
  assert.deepEqual(await list(), []);
});

test('in CSV a name stays text, and a negative number a number', async () => {
  await viewer.load({ 'a.obj': pane() });
  for (const name of ['=1+1', '1-2', 'Tür, "alt"'])
    await measure({ kind: 'point', points: [[-1, 2, 3]], name });
  const text = await viewer.run(async (it) => (await it.exportMeasurements()).text());
  const rest = ',point,-1.000000,2.000000,3.000000,,,,,,,,,"POINT Z (-1.000000 2.000000 3.000000)"';
  assert.deepEqual(
    text.split('\r\n').slice(1, -1),
    [`"'=1+1"`, `"'1-2"`, '"Tür, ""alt"""'].map((name) => name + rest),
  );
});

test('a bad request is refused, and adds nothing', async () => {
  await assert.rejects(measure({ kind: 'volume', points: [] }), /one of point/);
  await assert.rejects(measure({ kind: 'angle', points: [[0, 0, 0]] }), /list of 3/);
  await assert.rejects(measure({ kind: 'point', points: [[0, NaN, 0]] }), /finite/);
  await assert.rejects(measure({ id: 99, name: 'Gone' }), /no measurement 99/);
  assert.deepEqual(await list(), []);
});

test('labels of neighbouring measurements do not cover each other', async () => {
  await viewer.show({ 'pane.obj': pane() }, facing({ span: 4 }));
  for (const x of [0, 0.02, 0.04]) await measure({ kind: 'point', points: [[x, x, 0]] });
  await viewer.run((it) => it.rendered());
  const rows = await viewer.page
    .locator('.label:visible')
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  rows.sort((a, b) => a.top - b.top);
  assert.equal(rows.length, 3);
  for (const i of [1, 2]) assert.ok(rows[i].top >= rows[i - 1].bottom);
});
