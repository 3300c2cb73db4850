import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { binaryStl, elementsOf, facetsOf, PLY_FORMS, writePly } from '../support/mesh-files.js';
import { terrain, TRIANGLE } from '../support/models.js';

const session = useBrowser();
const STL = binaryStl(facetsOf(terrain(2)));
const [Y, Z] = [
  ['y', 1],
  ['z', 2],
];

/** The up axis that the element names, and the one that its camera is nearest to. */
async function upOf(viewer) {
  const { up } = await viewer.camera();
  return [await viewer.run((element) => element.upAxis), up.indexOf(Math.max(...up))];
}

test("the up axis is the first model's, unless the option says otherwise", async () => {
  const viewer = await session.openViewer();
  await viewer.run((element) =>
    element.addEventListener('progress', ({ detail }) => {
      if (detail.visible) window.firstUp ??= element.upAxis;
    }),
  );
  await viewer.load({ 'a.stl': STL });
  assert.deepEqual([await upOf(viewer), await viewer.run(() => window.firstUp)], [Z, 'z']);
  await assert.rejects(viewer.load({ 'b.obj': '# nothing' }));
  await viewer.add({ 'b.obj': TRIANGLE });
  assert.deepEqual(await upOf(viewer), Z);
  await viewer.set({ up: 'y' });
  assert.deepEqual(await upOf(viewer), Y);
  await viewer.set({ up: 'auto' });
  assert.deepEqual(await upOf(viewer), Z);
  await viewer.load({ 'b.obj': TRIANGLE, 'a.stl': STL });
  assert.deepEqual(await upOf(viewer), Y);
});

test('helpers read large files with the toolkit that the hub fetched', async () => {
  const mesh = terrain(4);
  const padding = { name: 'padding', properties: ['double unused'], records: [], count: 1e6 };
  const files = {
    'large.stl': Buffer.concat([binaryStl(facetsOf(mesh)), Buffer.alloc(8e6)]),
    'large.ply': Buffer.concat([
      writePly(PLY_FORMS[1], [...elementsOf(mesh), padding]),
      Buffer.alloc(8e6),
    ]),
  };
  const toolkit = await readFile(new URL('../../build/site/plinth-toolkit.wasm', import.meta.url));
  let fetches = 0;
  session.server.put({
    ...files,
    'site/plinth-toolkit.wasm': (response) => {
      fetches++;
      response.end(toolkit);
    },
  });
  const viewer = await session.openViewer();
  for (const url of Object.keys(files)) {
    const { triangles, warnings } = await viewer.load(url);
    assert.deepEqual([triangles, warnings], [32, []]);
  }
  assert.ok(viewer.page.workers().length > 1);
  assert.equal(fetches, 1);
});
