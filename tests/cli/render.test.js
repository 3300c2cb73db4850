import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { plainPng, quartersPng } from '../support/browser-images.js';
import { pane, paneOf } from '../support/browser-models.js';
import { assertQuarters, BLUE, RED } from '../support/browser-pictures.js';
import { Folder, inside } from './folder.js';

test('the picture has the size, camera, options and side files asked for', async (t) => {
  const folder = new Folder(t, {
    ...inside('meshes', paneOf('map_Kd ..\\Textures\\skin.png')),
    'textures/skin.png': quartersPng(),
  });
  const flags = '--size 90x60 --display unlit --cull-back-faces --camera -0,0,1.5,0,0,0,0,1,0,45';
  const run = await folder.plinth('render', ...flags.split(' '), 'meshes', '-o', 'new/a.png');
  assert.deepEqual(run, { status: 0, stdout: '', stderr: '' });
  const picture = folder.picture('new/a.png');
  assert.deepEqual([picture.width, picture.height], [90, 60]);
  assertQuarters(picture);
});

test('a link to a private image is not followed, and the warning is passed on', async (t) => {
  const folder = new Folder(t, {
    ...inside('m', paneOf('Kd 1 1 1\nmap_Kd skin.png')),
    'private.png': plainPng(RED),
  });
  symlinkSync(folder.path('private.png'), folder.path('m/skin.png'));
  const flags = '-o a.png --size 40x40 --display unlit --background blue'.split(' ');
  const { status, stderr } = await folder.plinth('render', 'm/model.obj', ...flags);
  assert.equal(status, 0);
  assert.match(stderr, /^warning: model\.mtl:3: .*skin\.png/);
  assert.equal(folder.picture('a.png').share(RED), 0);
  assert.ok(folder.picture('a.png').share(BLUE) > 0.2);
});

test('a refused model gives no picture, and one out of view fails too', async (t) => {
  const folder = new Folder(t, { 'bad.obj': '', 'good.obj': pane() });
  const refused = await folder.plinth('render', 'bad.obj', '-o', 'a.png');
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /^error: .*bad\.obj/);
  assert.ok(!existsSync(folder.path('a.png')));

  const away = '--camera=0,0,5,0,0,9,0,1,0,45';
  const blank = await folder.plinth('render', 'good.obj', '-o', 'a.png', '--size=32x32', away);
  assert.equal(blank.status, 1);
  assert.match(blank.stderr, /picture is blank/);
});
