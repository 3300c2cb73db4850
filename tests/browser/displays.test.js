// The display modes, the colour of bare faces, and the grid.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, model, PAINTS, pane, paneOf } from '../support/browser-models.js';
import { caller, tiles } from '../support/browser-parts.js';
import { assertColor, BLACK, GREEN, RED, WHITE } from '../support/browser-pictures.js';
import { shareViewer, useBrowser } from '../support/browser.js';

let viewer;
const session = useBrowser();
shareViewer(session, { background: 'white' }, (it) => (viewer = it));
const call = caller(() => viewer);

/** It sees from -2 to 2 on 64 pixels. */
const WIDE = facing({ span: 4 });

async function look(display, files, camera = WIDE) {
  await viewer.set({ display });
  await viewer.show(files, camera);
  return viewer.screenshot();
}

/** The least green within a pixel of a point of a `WIDE` picture. */
function darkestAt(picture, x, y) {
  const [column, row] = [32 + 16 * x, 32 - 16 * y].map(Math.round);
  return Math.min(
    ...[-1, 0].flatMap((i) => [-1, 0].map((k) => picture.pixel(column + i, row + k)[1])),
  );
}
const hasLineAt = (...where) => darkestAt(...where) < 170;

const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n';

test("a wireframe has the file's edges: a diagonal only if the file has it", async () => {
  const quad = await look('wireframe', { 'quad.obj': `${SQUARE}f 1 2 3 4\n` });
  for (const [x, y] of [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ])
    assert.ok(hasLineAt(quad, x, y));
  assertColor(quad.center, WHITE);
  const halves = await look('wireframe', { 'halves.obj': `${SQUARE}f 1 2 3\nf 1 3 4\n` });
  assert.ok(hasLineAt(halves, 0, 0));
  assertColor(halves.at(0.6, 0.6), WHITE);

  for (const corners of [6, 40]) {
    const numbers = Array.from({ length: corners }, (_, i) => i + 1);
    const angles = numbers.map((i) => (2 * Math.PI * i) / corners);
    const outline = angles.map(
      (angle) => `v ${1.8 * Math.cos(angle)} ${1.8 * Math.sin(angle)} 0\n`,
    );
    const picture = await look('wireframe', {
      'disc.obj': `${outline.join('')}l 1 2\nf ${numbers.join(' ')}\n`,
    });
    assert.ok(hasLineAt(picture, -1.8, 0));
    for (let y = -1; y <= 1; y += 0.125)
      assert.ok(!hasLineAt(picture, 0.5, y) && !hasLineAt(picture, y, 0.5));
  }
});

test('a wireframe stands out from a dark background, and follows what is hidden', async () => {
  await viewer.set({ background: 'black' });
  assert.ok((await look('wireframe', { 'tiles.obj': tiles(2) })).share(BLACK) < 0.98);
  await viewer.set({ background: 'white' });
  await call('hide', 0);
  const picture = await viewer.screenshot();
  assert.deepEqual([hasLineAt(picture, -0.5, 1), hasLineAt(picture, 0.5, 1)], [false, true]);
  await call('show');
  assert.ok(hasLineAt(await viewer.screenshot(), -0.5, 1));
});

test('edges lie on the shaded faces, and those behind a face are hidden', async () => {
  const behind = pane({ center: [0, 0, -0.3], side: 1, material: 'green' });
  const files = model(tiles(2, () => ({ material: 'green' })) + behind, PAINTS);
  const camera = facing({ span: 4, projection: 'orthographic' });
  const [shaded, edges] = [await look('shaded', files, camera), await look('edges', files, camera)];
  assert.ok(darkestAt(edges, 0, 0.75) < 0.7 * darkestAt(shaded, 0, 0.75));
  assert.equal(darkestAt(edges, 0.5, 0.25), darkestAt(shaded, 0.5, 0.25));
  assert.ok(darkestAt(edges, 0.5, 0.25) > 150);
});

test("normals are coloured by the world's axes, from whichever side they are seen", async () => {
  const files = { 'tilted.obj': pane({ normal: () => [0.6, 0, -0.8] }) };
  for (const fromBehind of [false, true])
    assertColor((await look('normals', files, facing({ fromBehind }))).center, [204, 128, 26]);
});

test('the checker follows the UVs, and faces without any are plain grey', async () => {
  await look('uv', paneOf('Kd 0 0 0\nd 0.1'), facing());
  const picture = await viewer.screenshot({ width: 128, height: 128 });
  const square = (u, v) => picture.pixel(8 * u + 6, 127 - (8 * v + 6));
  const sum = ([red, green, blue]) => red + green + blue;
  for (let u = 0; u < 15; u++)
    assert.equal(
      sum(square(u, 3)) > sum(square(u + 1, 3)),
      sum(square(u, 4)) < sum(square(u + 1, 4)),
    );
  assert.ok(Math.abs(sum(square(4, 3)) - sum(square(5, 3))) > 150);
  assert.ok(square(14, 0)[0] > square(0, 0)[0] + 20 && square(0, 14)[1] > square(0, 0)[1] + 20);

  const bare = await look('uv', { 'bare.obj': pane({ hasUvs: false }) }, facing());
  assert.equal(bare.share([121, 121, 121], 8), 1);
});

test('back faces are red, even when culled, and a mirrored model keeps its fronts', async () => {
  await viewer.set({ cullBackFaces: true });
  const sidesOf = (picture) =>
    [0.35, 0.65]
      .map((down) => picture.at(0.5, down))
      .map(([red, , blue]) => (red > 200 && blue < 50 ? 'back' : blue > red ? 'front' : 'neither'));
  const files = {
    'two.obj': pane({ center: [0, 1, 0] }) + pane({ center: [0, -1, 0], isReversed: true }),
  };
  assert.deepEqual(sidesOf(await look('facing', files)), ['front', 'back']);
  await viewer.run((element) => element.place(0, { scale: [-1, 1, 1] }));
  assert.deepEqual(sidesOf(await viewer.screenshot()), ['front', 'back']);
});

test('points keep their colour in every mode', async () => {
  for (const display of ['wireframe', 'edges', 'normals', 'uv', 'facing'])
    assertColor(
      (await look(display, { 'cloud.obj': 'v 0 0 0 0 1 0\nv 1 1 0 0 1 0\n' })).center,
      GREEN,
      3,
      display,
    );
});

test('the default colour is for faces without a material, until it is taken back', async () => {
  const files = model(
    pane({ center: [0, 1, 0] }) + pane({ center: [0, -1, 0], material: 'green' }),
    PAINTS,
  );
  const usual = (await look('unlit', files)).at(0.5, 0.3);
  await viewer.set({ defaultColor: 'red' });
  for (const picture of [await viewer.screenshot(), await look('unlit', files)]) {
    assertColor(picture.at(0.5, 0.3), RED);
    assertColor(picture.at(0.5, 0.7), GREEN);
  }
  await viewer.set({ defaultColor: 'auto' });
  assertColor((await viewer.screenshot()).at(0.5, 0.3), usual);
});

test("Online3DViewer's links can ask for edges and a default colour", async () => {
  session.server.put({ 'tiles.obj': tiles(2) });
  const link = `model=${session.server.url('tiles.obj')}$defaultcolor=0,255,0$edgesettings=on,0,0,0,1`;
  const embed = await session.open(session.server.url(`site/embed.html#${link}`));
  await embed.until((element) => element.report);
  await embed.setCamera(WIDE);
  const picture = await embed.screenshot();
  const [red, green] = picture.at(0.6, 0.6);
  assert.ok(green > red + 100, `a face is ${red}, ${green}`);
  assert.ok(darkestAt(picture, 0, 0.5) < 0.7 * green);
});

/** A small pane at `center`, on 150 pixels of a view from straight above that spans 15. */
async function gridAt(center, projection) {
  await viewer.set({ grid: true, up: 'z', display: 'unlit' });
  await viewer.show(
    model(pane({ center, material: 'red' }), PAINTS),
    facing({ target: center, span: 15, projection }),
  );
  return viewer.onScreen();
}

test('the grid lies under the model at round coordinates, at a survey as at the origin', async () => {
  for (const projection of ['perspective', 'orthographic']) {
    const near = await gridAt([30.25, 40, 0], projection);
    assert.equal(await viewer.run((element) => element.gridStep), 1);
    assertColor(near.center, RED);
    // x = 33 is 2.75 to the right of the middle, and y = 40 through it is a strong line.
    const levels = [126, 127, 128, 132].map((x) => near.pixel(x, 70)[1]);
    assert.ok(levels[1] < 225 && levels.every((level, i) => i === 1 || level > 245), `${levels}`);
    assert.ok(near.pixel(132, 75)[1] < near.pixel(132, 65)[1] - 10);
    assert.equal((await gridAt([500_030.25, 5_400_040, 300], projection)).difference(near, 2), 0);
  }
  assert.equal((await viewer.screenshot()).share(WHITE, 0) > 0.95, true);
});

test('the grid follows the up axis, and tells of its step as the view zooms', async () => {
  const events = await viewer.record('grid-change');
  await gridAt([30, 40, 0], 'orthographic');
  for (const span of [14, 0.0009, 2000]) {
    await viewer.setCamera(facing({ target: [30, 40, 0], span, projection: 'orthographic' }));
    await viewer.camera();
  }
  assert.deepEqual((await events()).slice(-3), [{ step: 1 }, { step: 0.0001 }, { step: 100 }]);

  await viewer.set({ up: 'y' });
  await viewer.setCamera({ eye: [30, 45, 10], target: [30, 45, 0], projection: 'perspective' });
  const picture = await viewer.onScreen();
  const rowsWithLines = (from, to) =>
    picture.pixels.slice(200 * from, 200 * to).some(([red]) => red < 250);
  assert.deepEqual([rowsWithLines(0, 75), rowsWithLines(75, 150)], [false, true]);
  await viewer.set({ grid: false });
  await viewer.camera();
  assert.deepEqual((await events()).at(-1), { step: null });
});
