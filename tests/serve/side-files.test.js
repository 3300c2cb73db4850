import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Sandbox } from './sandbox.js';

const OBJ = 'mtllib lib.mtl\n';
const MEGABYTE = 2 ** 20;

/**
 * Each case opens `m/a.obj`, or `open`. `files` hold text; `others` hold their own path.
 * `served` maps a URL, relative to the model, to the file expected there.
 */
const CASES = {
  'what is referred to, and not its neighbours': {
    files: { 'm/a.obj': OBJ, 'm/lib.mtl': 'map_Kd maps/wall.png # once old.png\n#map_Ks b.png' },
    others: ['m/maps/wall.png', 'm/wall.png', 'm/old.png', 'm/b.png', 'm/a.mtl', 'm/b.obj'],
    served: { 'lib.mtl': 'm/lib.mtl', 'maps/wall.png': 'm/maps/wall.png' },
    refused: ['wall.png', 'old.png', 'b.png', 'a.mtl', 'b.obj'],
  },
  "a glTF's buffers and images, and no other kind of file": {
    open: ['m/a.gltf'],
    files: {
      'm/a.gltf':
        '{"buffers":[{"uri":"my%20data.bin"},{"uri":"a.txt"}],"images":[{"uri" : "maps\\/a.png"}]}',
    },
    others: ['m/my data.bin', 'm/maps/a.png', 'm/a.txt', 'm/b.bin'],
    served: { 'my%20data.bin': 'm/my data.bin', 'maps/a.png': 'm/maps/a.png' },
    refused: ['a.txt', 'b.bin'],
  },
  'references that differ in case and normal form': {
    files: { 'm/a.obj': 'MTLLIB LIB.MTL', 'm/lib.mtl': 'MAP_KD Maps\\Caf\u00e9.PNG' },
    others: ['m/maps/cafe\u0301.png'],
    served: { 'LIB.MTL': 'm/lib.mtl', 'Maps/Caf\u00e9.PNG': 'm/maps/cafe\u0301.png' },
  },
  'the tail of an absolute Windows path': {
    files: { 'm/a.obj': 'mtllib D:\\x\\lib.mtl\r\n', 'm/lib.mtl': 'map_Kd C:\\Me\\maps\\a.png\r' },
    others: ['m/maps/a.png'],
    served: { 'lib.mtl': 'm/lib.mtl', 'maps/a.png': 'm/maps/a.png' },
  },
  'names with spaces, quotes and map options': {
    files: {
      'm/a.obj': 'mtllib my lib.mtl "b #2.mtl"',
      'm/my lib.mtl': '\tmap_Kd -s 2 2 -clamp on -bm 1 2 old wall.png',
      'm/b #2.mtl': 'bump \\\n "rough.png" -bm 0.5',
    },
    others: ['m/2 old wall.png', 'm/rough.png', 'm/wall.png'],
    served: { '2 old wall.png': 'm/2 old wall.png', 'rough.png': 'm/rough.png' },
    refused: ['wall.png'],
  },
  'images in ../textures, whether or not the reference says so': {
    files: { 'm/a.obj': OBJ, 'm/lib.mtl': 'map_Kd ..\\textures\\a.png\nmap_Ks b.png' },
    others: ['textures/a.png', 'textures/b.png', 'textures/c.png'],
    served: { '../textures/a.png': 'textures/a.png', 'b.png': 'textures/b.png' },
    refused: ['../textures/c.png', 'c.png'],
  },
  'images beside an MTL in another folder, or beside the model': {
    files: { 'm/a.obj': 'mtllib mats/lib.mtl', 'm/mats/lib.mtl': 'map_Kd a.png\nnorm b.png' },
    others: ['m/mats/a.png', 'm/b.png'],
    served: { 'mats/a.png': 'm/mats/a.png', 'b.png': 'm/b.png' },
  },
  'an MTL renamed along with its compressed model': {
    open: ['m/a.obj.gz'],
    files: { 'm/a.obj.gz': gzipSync(`${OBJ}mtllib gone.mtl`), 'm/a.mtl': 'map_Kd a.png' },
    others: ['m/a.png', 'm/lib.mtl'],
    served: { 'a.mtl': 'm/a.mtl', 'a.png': 'm/a.png', 'lib.mtl': 'm/lib.mtl' },
  },
  'the images of an MTL named on the command line': {
    open: ['m/a.obj', 'n/b.mtl'],
    files: { 'm/a.obj': '', 'n/b.mtl': 'map_Kd b.png' },
    others: ['n/b.png'],
    served: { '../n/b.png': 'n/b.png' },
  },
  'an mtllib deep in the file, across a block boundary': {
    files: { 'm/a.obj': `${'\n'.repeat(3 * MEGABYTE - 9)}${OBJ}` },
    others: ['m/lib.mtl'],
    served: { 'lib.mtl': 'm/lib.mtl' },
  },
  "a PLY's TextureFile": {
    open: ['m/a.ply'],
    files: {
      'm/a.ply': 'ply\r\ncomment TextureFile my map.png\r\nend_header\ncomment TextureFile b.png',
    },
    others: ['m/my map.png', 'm/b.png', 'm/a.mtl'],
    served: { 'my map.png': 'm/my map.png' },
    refused: ['b.png', 'a.mtl'],
  },
  'names in UTF-16 and in a legacy encoding': {
    files: {
      'm/a.obj': Buffer.from(`\ufeff${OBJ}`, 'utf16le'),
      'm/lib.mtl': Buffer.from('map_Kd \xba\xec\xd7\xa9.png', 'latin1'),
    },
    others: ['m/红砖.png'],
    served: { '红砖.png': 'm/红砖.png' },
  },
};

/** @param {string} reference @param {URL} model */
async function fetchText(reference, model) {
  const response = await fetch(new URL(reference, model));
  const text = await response.text();
  return response.ok ? text : response.status;
}

for (const [title, { open, files, others, served, refused = [] }] of Object.entries(CASES)) {
  test(`serves ${title}`, async (t) => {
    const sandbox = new Sandbox(t);
    const contents = { ...files, ...Object.fromEntries(others.map((path) => [path, path])) };
    sandbox.write(contents);
    const [model] = (await sandbox.serve(...(open ?? ['m/a.obj']))).models;
    for (const [url, path] of Object.entries(served)) {
      assert.equal(await fetchText(url, model), contents[path], url);
    }
    for (const url of refused) assert.equal(await fetchText(url, model), 404, url);
  });
}

test('an edited MTL is followed without a restart', async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write({ 'a.obj': OBJ, 'lib.mtl': '', 'new.png': 'new' });
  const [model] = (await sandbox.serve('a.obj')).models;
  assert.equal(await fetchText('new.png', model), 404);
  sandbox.write({ 'lib.mtl': 'map_Kd new.png' });
  assert.equal(await fetchText('new.png', model), 'new');
});

test('a hostile model gets no private file served', async (t) => {
  const sandbox = new Sandbox(t);
  const secrets = ['etc/passwd', '.ssh/id_rsa', '.ssh/qr.png', 'photos/me.png', 'm/notes.txt'];
  for (const path of secrets) sandbox.write({ [path]: 'secret' });
  const links = { 'm/key.png': 'm/notes.txt', 'm/me.png': 'photos/me.png', 'm/maps': 'photos' };
  for (const [link, to] of Object.entries(links)) symlinkSync(sandbox.path(to), sandbox.path(link));

  const relative = ['../etc/passwd', '../.ssh/id_rsa', '../.ssh/qr.png', 'notes.txt'];
  const linked = ['key.png', 'me.png', 'maps/me.png'];
  const references = [...relative, ...linked, ...secrets.map((path) => sandbox.path(path))];
  const statements = (keyword) => references.map((name) => `${keyword} ${name}\n`).join('');
  sandbox.write({ 'm/a.obj': OBJ + statements('mtllib'), 'm/lib.mtl': statements('map_Kd') });

  const [model] = (await sandbox.serve('m/a.obj')).models;
  assert.equal(await fetchText('lib.mtl', model), statements('map_Kd'));
  for (const url of [...linked, ...secrets.map((path) => `../${path}`)]) {
    assert.equal(await fetchText(url, model), 404, url);
  }
});
