// With software GL, the full engine leaves out the triangles and points that cannot be seen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../support/browser-images.js';
import { model, PAINTS, pane } from '../support/browser-models.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const RINGS = 100;

/** A ball of 40,000 triangles. */
function ball() {
  const lines = ['usemtl red'];
  for (let i = 0; i < 2 * RINGS * (RINGS + 1); i++) {
    const [down, round] = [Math.floor(i / 2 / RINGS), i].map((step) => (Math.PI * step) / RINGS);
    lines.push(
      `v ${Math.sin(down) * Math.cos(round)} ${Math.cos(down)} ${Math.sin(down) * Math.sin(round)}`,
    );
  }
  for (let i = 1; i < 2 * RINGS * RINGS; i++)
    lines.push(`f ${i} ${i + 1} ${i + 1 + 2 * RINGS} ${i + 2 * RINGS}`);
  return `${lines.join('\n')}\n`;
}

/** 120,000 points of many colours, all through a cube. */
function cloud() {
  const spread = (i) => [0.8191725, 0.6710436, 0.5497005].map((step) => (i * step) % 1);
  const line = (_, i) => [...spread(i).map((it) => 2 * it - 1), ...spread(i * 1013)];
  return Array.from({ length: 120_000 }, line)
    .map((numbers) => `v ${numbers.map((it) => it.toFixed(5)).join(' ')}\n`)
    .join('');
}

function countCorners() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElements } = prototype;
  prototype.drawElements = function (mode, count, ...rest) {
    window.corners += count;
    drawElements.call(this, mode, count, ...rest);
  };
}

const VIEWS = [
  { camera: { eye: [1, 1, 4] } },
  { camera: { eye: [0.2, 0.3, 0.4] } },
  { camera: { eye: [0, 0.1, 1.01] } },
  { camera: { eye: [3, 1, -2], projection: 'orthographic' } },
  { camera: { eye: [0, 0.5, -4] }, cullBackFaces: true },
];

/** Compares the core engine's pictures with the full engine's. */
async function assertSifted(viewer) {
  await viewer.set({ shadows: false, groundShadow: false, ambientOcclusion: false });
  const drawAll = async () => {
    const results = [];
    for (const { camera, cullBackFaces = false } of VIEWS) {
      await viewer.set({ cullBackFaces });
      await viewer.setCamera({ target: [0, 0, 0], projection: 'perspective', ...camera });
      const picture = await viewer.frame();
      const count = async (it) => {
        await it.rendered();
        window.corners = 0;
        return it.rendered().then(() => window.corners);
      };
      results.push({ picture, corners: await viewer.run(count) });
    }
    return results;
  };
  const plain = await drawAll();
  await viewer.run((it) => it.equip());
  const sifted = await drawAll();
  VIEWS.forEach((_, i) => {
    assert.ok(plain[i].picture.difference(sifted[i].picture, 0) < 0.0002, `view ${i}`);
    assert.ok(sifted[i].corners < plain[i].corners * 0.7, `view ${i}: ${sifted[i].corners}`);
  });
}

test('the picture is the same from fewer triangles, also through holes and culled faces', async () => {
  const viewer = await session.openViewer({ prepare: countCorners });
  const holes = png((x) => [0, 255, 0, x < 32 ? 0 : 255], 64);
  const panes =
    pane({ material: 'holed', center: [0, 0, 1.5] }) +
    pane({ material: 'blue', center: [0, 0, -1.5] });
  await viewer.load(
    model(ball() + panes, { ...PAINTS, holed: 'map_Kd holes.png' }, { 'holes.png': holes }),
  );
  await assertSifted(viewer);
});

test('the picture of a cloud is the same from fewer points, also from inside it', async () => {
  const viewer = await session.openViewer({ prepare: countCorners });
  await viewer.load({ 'cloud.obj': cloud() });
  await assertSifted(viewer);
});

test('a viewer that waits for files gets ready by itself, and a load meanwhile is not held up', async () => {
  const waiting = await session.openViewer({ warmsUp: true });
  await waiting.until(() =>
    performance.getEntries().some(({ name }) => name.endsWith('-full.wasm')),
  );
  assert.equal((await waiting.load({ 'a.obj': pane() })).triangles, 2);
  const hurried = await session.openViewer({ warmsUp: true });
  assert.equal((await hurried.load({ 'a.obj': ball() })).triangles, 4 * RINGS * RINGS - 2);
});
