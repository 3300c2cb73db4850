// What hides what, and what shows through.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plainPng, quartersPng } from '../support/browser-images.js';
import { facing, model, PAINTS, pane, paneOf, terrain } from '../support/browser-models.js';
import {
  assertColor,
  assertQuarters,
  BLACK,
  BLUE,
  GREEN,
  RED,
  WHITE,
} from '../support/browser-pictures.js';
import { add, scale } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

let viewer;
shareViewer(useBrowser(), { display: 'unlit', background: 'black' }, (it) => (viewer = it));

async function lookThrough(camera) {
  await viewer.setCamera(camera);
  return viewer.screenshot();
}

const SCENES = {
  'a unit model': { side: 2, center: [0, 0, 0] },
  'a 1 mm screw': { side: 0.001, center: [0, 0, 0] },
  'a 10 km terrain': { side: 10_000, center: [0, 0, 0] },
  'a survey, far from the origin': { side: 0.2, center: [612_345.678, 5_400_000.123, 321.5] },
};
for (const [name, { side, center }] of Object.entries(SCENES)) {
  test(`in ${name}, the nearer face hides the farther in either order`, async () => {
    const slope = [0.3, 0.2];
    const near = pane({ material: 'red', side, slope, center: add(center, [0, 0, side / 1000]) });
    const far = pane({ material: 'green', side, slope, center });
    for (const obj of [near + far, far + near]) {
      await viewer.load(model(obj, PAINTS));
      assert.ok((await viewer.screenshot()).share(RED) > 0.2, 'it is framed');
      const view = { target: center, span: side / 2 };
      assert.equal((await lookThrough(facing(view))).share(RED), 1);
      assert.equal((await lookThrough(facing({ ...view, fromBehind: true }))).share(GREEN), 1);
    }
  });
}

test('a centimetre keeps its place and size in survey coordinates', async () => {
  const corner = [612_345.67, 5_400_000.13, 300];
  const mark = pane({ material: 'red', side: 0.01, center: add(corner, [0.005, 0.005, 0]) });
  const ground = pane({ material: 'blue', side: 50, center: add(corner, [7, 9, -0.01]) });
  await viewer.load(model(ground + mark, PAINTS));
  const picture = await lookThrough(facing({ target: corner, span: 0.04 }));
  assertColor(picture.at(0.6, 0.4), RED);
  assert.equal(picture.share(RED), 1 / 16);
});

test('standing on a 10 km terrain, neither the ground nor the horizon is cut off', async () => {
  await viewer.load(model(pane({ material: 'green', side: 10_000 }), PAINTS));
  const picture = await lookThrough({ eye: [0, -4000, 2], target: [0, 0, 2], up: [0, 0, 1] });
  assert.equal(picture.share(GREEN), 0.5);
});

test('both sides are drawn, unless back faces are culled', async () => {
  await viewer.load(paneOf(PAINTS.red));
  assertColor((await lookThrough(facing({ fromBehind: true }))).center, RED);
  await viewer.set({ cullBackFaces: true });
  assertColor((await viewer.screenshot()).center, BLACK);
  assertColor((await lookThrough(facing())).center, RED);
});

for (const [name, rest] of Object.entries({
  light: () => '',
  heavy: () => `usemtl blue\n${terrain(300)}`,
})) {
  test(`of coincident twins in a ${name} model, the one that faces the eye shows`, async () => {
    const shape = { side: 6, slope: [0.3, -0.2] };
    const front = pane({ ...shape, material: 'red', center: [0, 0, 0.6] });
    const back = pane({ ...shape, material: 'green', center: [0, 0, 0.6], isReversed: true });
    await viewer.load(model(rest() + front + back, PAINTS));
    assert.equal((await lookThrough(facing())).share(RED), 1);
    const behind = await lookThrough(facing({ fromBehind: true, span: 4 }));
    assert.equal(behind.share(RED), 0);
    assert.ok(behind.share(GREEN) > 0.5);
  });
}

const CUT_OUTS = {
  "the colour map's alpha": ['map_Kd', [RED, [...RED, 0], [...RED, 0], RED]],
  'a grey map_d': ['Kd 1 0 0\nmap_d', [WHITE, BLACK, BLACK, WHITE]],
  "a map_d's alpha": ['Kd 1 0 0\nmap_d', [BLACK, [...WHITE, 0], [...WHITE, 0], BLACK]],
};
for (const [name, [statements, quarters]] of Object.entries(CUT_OUTS)) {
  test(`${name} cuts holes, through which later faces show`, async () => {
    const obj = pane({ material: 'leaf' }) + pane({ material: 'blue', center: [0, 0, -0.1] });
    const materials = { ...PAINTS, leaf: `${statements} leaf.png` };
    await viewer.load(model(obj, materials, { 'leaf.png': quartersPng(quarters) }));
    assertQuarters(await lookThrough(facing()), [RED, BLUE, BLUE, RED]);
  });
}

/** Half-clear layers over black, farthest first. */
const blend = (...layers) => layers.reduce((below, layer) => scale(add(below, layer), 0.5), BLACK);

test('three half-clear panes blend from far to near, from both sides', async () => {
  const depths = { green: 0, red: 0.2, blue: -0.2 };
  const panes = Object.entries(depths).map(([material, z]) =>
    pane({ material, center: [0, 0, z] }),
  );
  const glass = Object.entries(PAINTS).map(([name, paint]) => [name, `${paint}\nd 0.5`]);
  await viewer.load(model(panes.join(''), Object.fromEntries(glass)));
  const [front, back] = [facing({ span: 1 }), facing({ span: 1, fromBehind: true })];
  assert.equal((await lookThrough(front)).share(blend(BLUE, GREEN, RED)), 1);
  assert.equal((await lookThrough(back)).share(blend(RED, GREEN, BLUE)), 1);
});

const HALF_CLEAR_RED = {
  'vertex alpha': { 'a.obj': pane({ color: [1, 0, 0, 0.5] }) },
  "a texture's alpha": paneOf('map_Kd a.png', { 'a.png': plainPng([...RED, 128]) }),
  'a grey map_d': paneOf('Kd 1 0 0\nmap_d a.png', { 'a.png': plainPng([128, 128, 128]) }),
  Tr: paneOf('Kd 1 0 0\nTr 0.5'),
};
for (const [name, files] of Object.entries(HALF_CLEAR_RED)) {
  test(`${name} lets the background through`, async () => {
    await viewer.set({ background: 'blue' });
    await viewer.load(files);
    assertColor((await lookThrough(facing())).at(0.3, 0.4), [128, 0, 128]);
  });
}

// Software GL gives every integer 32 bits, so no picture here could show it.
test('fragment shaders ask for the 32-bit integers that phones do not give unasked', async () => {
  await viewer.load({ 'pane.obj': pane() });
  const sources = await viewer.run((element) => {
    const gl = element.shadowRoot.querySelector('canvas').getContext('webgl2');
    const shaders = gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM));
    return shaders.map((shader) => gl.getShaderSource(shader));
  });
  assert.equal(sources.filter((source) => source.includes('precision highp int;')).length, 2);
});
