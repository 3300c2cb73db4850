import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { describeImporter } from '../support/importer.js';
import { MAPPED_TRIANGLE, paint, paintedTriangle } from '../support/models.js';

const grey = (level) => [level, level, level];
const IMAGES = {
  'a.bmp': 1,
  'my map.bmp': 2,
  'map -o final.bmp': 3,
  '#1 a.bmp': 4,
  '-dash.bmp': 5,
  12: 6,
};

/** Statements, what they make of the material, and any warning with its line. */
const STATEMENTS = [
  ['Ka 0.1 0.2 0.3', { ambient: [0.1, 0.2, 0.3], diffuse: null, specular: grey(0) }],
  ['Kd 0.1 0.2 0.3\nKs 0.4 0.5 0.6', { diffuse: [0.1, 0.2, 0.3], specular: [0.4, 0.5, 0.6] }],
  ['Ke 0.7 0.8 0.9\nNs 96.5', { emissive: [0.7, 0.8, 0.9], shininess: 96.5, opacity: 1 }],
  ['Kd 0.5', { diffuse: grey(0.5) }],
  ['\tKD  0,1 0,2 0,3 # note\r', { diffuse: [0.1, 0.2, 0.3] }],
  ['Kd 0.1, \\\n0.2, 0.3', { diffuse: [0.1, 0.2, 0.3] }],
  ['Kd 255 51 0\nKe 10 5 -1', { diffuse: [1, 0.2, 0], emissive: [1, 0.5, 0] }],
  ['Kd 0 0 0', { diffuse: grey(0) }],
  ['d 0.25', { opacity: 0.25 }],
  ['d -halo 0.25', { opacity: 0.25 }],
  ['Tr 0.25', { opacity: 0.75 }],
  ['d 0.5\nTr 0.9', { opacity: 0.5 }],
  ['Tr 1\nd 1', { opacity: 1 }],
  ['illum 0', { unlit: true }],
  ['illum 1\nKs 1 1 1', { unlit: false, specular: grey(0) }],
  ['map_Ks a.bmp\nmap_Ke a.bmp', { specular: grey(1), emissive: grey(1) }],
  ['Ni 1.5\nTf 1 1 1\nPr 0.5\nrefl -type sphere sky.bmp\nmap_Kd .\nbump', { maps: {} }],
  ['Kd 1 0 0\nnewmtl paint\nKd 0 1 0', { diffuse: [0, 1, 0] }],
  ['map_Kd a.bmp\nKd 0 0 0', { diffuse: null }, ['black-diffuse', 3, 1]],
  ['Tr 1', { opacity: 1 }, ['lone-transparency', 2, 1]],
  ['d 0', { opacity: 1 }, ['all-invisible', null, 1]],
  [
    'Kd 1 0 0\nKd spectral a.rfl\nKd 1 1\nKd nan 0 0',
    { diffuse: [1, 0, 0] },
    ['bad-material-value', 3, 3],
  ],
  ['glitter 5', { opacity: 1 }, ['unknown-statement', 2, 1]],
  ['newmtl unused\nTr 1\nKd 0 0 0\nmap_Kd absent.bmp', { opacity: 1 }],
];

const ROLES = {
  diffuse: ['map_Kd', 'MAP_KD'],
  ambient: ['map_Ka'],
  specular: ['map_Ks'],
  emissive: ['map_Ke'],
  shininess: ['map_Ns'],
  opacity: ['map_d', 'map_opacity'],
  bump: ['bump', 'map_Bump'],
  normal: ['norm', 'map_Kn'],
  metallic: ['map_Pm'],
  roughness: ['map_Pr'],
};

const PLAIN_MAP = {
  scale: [1, 1],
  offset: [0, 0],
  base: 0,
  gain: 1,
  strength: 1,
  channel: 'auto',
  rotation: 0,
  wraps: ['repeat', 'repeat'],
  nearest: false,
};

/** What follows map_Kd, the file that it names, and how the map differs from a plain one. */
const MAPS = [
  ['-s 2 3 4 -o 0.5 -0.25 0 a.bmp', 'a.bmp', { scale: [2, 3], offset: [0.5, -0.25] }],
  ['-s 2 -o 0,5 a.bmp', 'a.bmp', { scale: [2, 1], offset: [0.5, 0] }],
  ['-mm 0.2 0.8 -bm 3 a.bmp', 'a.bmp', { base: 0.2, gain: 0.8, strength: 3 }],
  ['-clamp on -imfchan g a.bmp', 'a.bmp', { wraps: ['clamp', 'clamp'], channel: 'green' }],
  ['-clamp off -imfchan m a.bmp', 'a.bmp', { channel: 'alpha' }],
  ['-blendu on -blendv off -cc on -boost 2 -texres 512 -t 1 1 1 -type sphere a.bmp', 'a.bmp', {}],
  ['-cc a.bmp', 'a.bmp', {}],
  ['-s 2 2 12', '12', { scale: [2, 2] }],
  [
    'my map.bmp -bm 0.5 -clamp on # note',
    'my map.bmp',
    { strength: 0.5, wraps: ['clamp', 'clamp'] },
  ],
  ['-bm 2 "my map.bmp" # note', 'my map.bmp', { strength: 2 }],
  ['map -o final.bmp', 'map -o final.bmp', {}],
  ['#1 a.bmp', '#1 a.bmp', {}],
  ['-dash.bmp', '-dash.bmp', {}],
];

describeImporter('MTL', (importer) => {
  const images = Object.entries(IMAGES).map(([name, mark]) => [name, markedImage(mark)]);
  const open = (library, model = paintedTriangle()) =>
    importer.open({ 'model.obj': model, 'model.mtl': library, ...Object.fromEntries(images) });

  for (const [statements, expected, ...notes] of STATEMENTS) {
    test(`reads ${JSON.stringify(statements)}`, async () => {
      const scene = await open(paint(statements));
      assert.deepEqual(scene.material, { ...scene.material, ...expected });
      assert.deepEqual(scene.notes, notes);
    });
  }

  for (const [role, keywords] of Object.entries(ROLES)) {
    test(`${keywords.join(' and ')} give the ${role} map`, async () => {
      const holdsColors = ['diffuse', 'ambient', 'specular', 'emissive'].includes(role);
      for (const keyword of keywords) {
        const { maps } = (await open(paint(`${keyword} a.bmp`))).material;
        assert.deepEqual([Object.keys(maps), maps[role].texture.srgb], [[role], holdsColors]);
      }
    });
  }

  for (const [text, file, expected] of MAPS) {
    test(`reads map_Kd ${text}`, async () => {
      const { material, codes } = await open(paint(`map_Kd ${text}`));
      assert.deepEqual([markOf(material), codes], [IMAGES[file], []]);
      const { texture, ...settings } = material.maps.diffuse;
      assert.deepEqual(settings, { ...PLAIN_MAP, ...expected });
    });
  }

  test('names match as written, or else without quotes, comments, case and spacing', async () => {
    const defined = ['Paint', 'paint', 'Paint #2', 'old oak', '"new oak"', 'tin # shiny'];
    const used = ['Paint', 'paint', 'Paint #2', '"Old Oak" # note', 'new\u00a0oak', 'tin'];
    const library = defined.map((name, i) => `newmtl ${name}\nNs ${i}\n`).join('');
    for (const [i, name] of used.entries()) {
      const scene = await open(library, `mtllib model.mtl\nusemtl ${name}\n${MAPPED_TRIANGLE}`);
      assert.deepEqual([scene.material.shininess, scene.codes], [i, []], name);
    }
  });

  test('a material that is not defined is reported, unless it means "none"', async () => {
    const faces = 'usemtl (null)\nf 1 2 3\nusemtl rust\nf 1 2 3\n';
    const scene = await open(paint('Kd 1 0 0'), paintedTriangle() + faces);
    const colors = scene.triangles.map(({ material }) => scene.materials[0][material].diffuse);
    assert.deepEqual(colors.sort(), [[1, 0, 0], null, null]);
    assert.deepEqual(scene.notes, [['unknown-material', 12, 1]]);
  });

  test('an invisible material stays so beside a visible one', async () => {
    const scene = await open(
      paint('d 0\nnewmtl solid'),
      `${paintedTriangle()}usemtl solid\nf 1 2 3\n`,
    );
    assert.deepEqual([scene.materials[0][1].opacity, scene.codes], [0, []]);
  });

  test('the only textured material is used if no usemtl names one', async () => {
    const scene = await open(
      paint('map_Kd a.bmp\nnewmtl bare'),
      `mtllib model.mtl\n${MAPPED_TRIANGLE}`,
    );
    assert.deepEqual([markOf(scene.material), scene.codes], [1, ['unselected-material']]);
  });

  test('a library may define nothing', async () =>
    assert.deepEqual((await open('# empty\n')).codes, ['unknown-material']));

  test('a library may be UTF-16', async () => {
    const { material } = await open(Buffer.from(`\ufeff${paint('Ns 7')}`, 'utf16le'));
    assert.equal(material.shininess, 7);
  });
});
