import assert from 'node:assert/strict';
import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { texturedPane } from '../support/browser-models.js';
import { cornerValues, totalArea } from '../support/geometry.js';
import { GltfWriter } from '../support/gltf-writer.js';
import { objOf } from '../support/models.js';
import { readWithAssimp } from '../support/second-readers.js';
import { cube } from '../support/solids.js';
import { Folder } from './folder.js';

test('it converts upright, passes on what is lost, and leaves nothing else behind', async (t) => {
  const folder = new Folder(t, { 'cube.obj': `${objOf(cube())}l 1 8\n` });
  const { status, stderr } = await folder.plinth(
    'convert',
    'cube.obj',
    '-o',
    'new/a.STL',
    '--upright',
  );
  assert.deepEqual(
    [status, stderr],
    [0, 'warning: new/a.STL: STL has no lines, so they are left out.\n'],
  );
  assert.deepEqual(readdirSync(folder.path('new')), ['a.STL']);
  const { triangles } = await readWithAssimp(
    new Blob([readFileSync(folder.path('new/a.STL'))]),
    'stl',
  );
  assert.equal(totalArea(triangles), 2400);
  assert.equal(Math.min(...triangles.flatMap((it) => cornerValues(it).map(([, y]) => y))), -20);
});

test('a refusal, or a warning with --strict, leaves the earlier file as it was', async (t) => {
  const folder = new Folder(t, {
    'cloud.obj': 'v 0 0 0\nv 1 1 1\n',
    'cube.obj': objOf(cube()),
    'a.stl': 'earlier',
  });
  const refused = await folder.plinth('convert', 'cloud.obj', '-o', 'a.stl');
  assert.match(refused.stderr, /^error: .*STL holds only faces/);
  const strict = await folder.plinth('convert', 'cube.obj', '-o', 'a.stl', '--strict');
  assert.match(strict.stderr, /Z-up.*\nerror: a\.stl was not written/);
  assert.deepEqual([refused.status, strict.status, folder.text('a.stl')], [1, 1, 'earlier']);
  assert.equal(readdirSync(folder.root).length, 3);
});

test("a side file from outside the model's folder is named, and stops --strict", async (t) => {
  const gltf = new GltfWriter().show();
  const folder = new Folder(t, {
    'upload/a.gltf': gltf.text('../private/data.bin'),
    'private/data.bin': gltf.binary,
  });
  const outside = await folder.plinth('convert', 'upload/a.gltf', '-o', 'a.glb', '--strict');
  assert.match(outside.stderr, /private.data\.bin is outside .*\nerror: a\.glb was not written/);
  const within = await folder.plinth('convert', '.', '-o', 'a.glb', '--strict');
  assert.deepEqual([outside.status, within.status, within.stderr], [1, 0, '']);
});

test('it never writes over an input or a side file, under any name', async (t) => {
  const folder = new Folder(t, { ...texturedPane(), 'part.stl': 'solid' });
  symlinkSync('part.stl', folder.path('soft.stl'));
  symlinkSync('.', folder.path('here'));
  linkSync(folder.path('model.mtl'), folder.path('hard.glb'));
  for (const [input, output] of [
    ['part.stl', 'part.stl'],
    ['part.stl', 'soft.stl'],
    ['soft.stl', 'here/part.stl'],
    ['model.obj', 'hard.glb'],
  ]) {
    const { status, stderr } = await folder.plinth('convert', input, '-o', output);
    assert.equal(status, 2);
    assert.match(stderr, /would overwrite the input/);
  }
  assert.match(
    (await folder.plinth('convert', 'model.obj', '-o', 'model.obj')).stderr,
    /OUT\.zip for OBJ/,
  );
});
