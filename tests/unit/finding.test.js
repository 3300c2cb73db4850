import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { describeImporter } from '../support/importer.js';
import { MAPPED_TRIANGLE, paint, paintedTriangle, TRIANGLE } from '../support/models.js';

/** A reference in house/model.mtl, the file that it means, and files that it does not. */
const REFERENCES = [
  ['maps/a.bmp', 'house/maps/a.bmp', 'house/a.bmp', 'maps/a.bmp'],
  ['.\\maps\\\\a.bmp', 'house/maps/a.bmp', 'house/a.bmp'],
  ['../shared/a.bmp', 'shared/a.bmp', 'house/shared/a.bmp'],
  ['MAPS/A.BMP', 'house/maps/a.bmp', 'house/a.bmp'],
  ['A.bmp', 'house/A.bmp', 'house/a.bmp'],
  ['C:\\Users\\me\\wall\\a.bmp', 'house/maps/wall/a.bmp', 'house/maps/roof/a.bmp', 'house/a.bmp'],
  ['file:///home/me/my%20map.bmp', 'house/my map.bmp'],
  ['my\u00a0map.bmp', 'house/my map.bmp'],
  ['100%25.bmp', 'house/100%25.bmp', 'house/100%.bmp'],
  ['/tmp/a.bmp', 'house/maps/a.bmp', 'barn/a.bmp'],
  ['caf\u00e9.bmp', 'house/CAFE\u0301.bmp', 'house/cafe.bmp'],
];

describeImporter('finding files', (importer) => {
  const textured = (reference, folder = '') => ({
    [`${folder}model.obj`]: paintedTriangle(),
    [`${folder}model.mtl`]: paint(`map_Kd ${reference}`),
  });

  for (const [reference, meant, ...decoys] of REFERENCES) {
    test(`${reference} is ${meant}`, async () => {
      const images = [...decoys, meant].map((path) => [path, markedImage(Number(path === meant))]);
      const scene = await importer.open({
        ...textured(reference, 'house/'),
        ...Object.fromEntries(images),
      });
      assert.deepEqual([markOf(scene.material), scene.codes], [1, []]);
    });
  }

  test("one folder's image does not stand in for another's", async () => {
    const files = textured('roof/a.bmp\nmap_Ks wall/a.bmp');
    const scene = await importer.open({ ...files, 'roof/a.bmp': markedImage(1) });
    assert.deepEqual(
      [Object.keys(scene.material.maps), scene.report.missing],
      [['diffuse'], ['wall/a.bmp']],
    );
    assert.deepEqual(scene.notes, [['missing-file', 3, 1]]);
  });

  test('a converted image stands in, with a note', async () => {
    const scene = await importer.open({ ...textured('a.tif'), 'a.bmp': markedImage(1) });
    assert.deepEqual([markOf(scene.material), scene.codes], [1, ['substitute-file']]);
  });

  test('names are decoded as declared, and never by a guess', async () => {
    const files = { ...textured(''), 'caf\u00e9.bmp': markedImage(1) };
    files['model.mtl'] = Buffer.from(paint('map_Kd caf\u00e9.bmp'), 'latin1');
    assert.deepEqual((await importer.open(files)).codes, ['undecodable-name']);
    assert.equal(markOf((await importer.open(files, { encoding: 'windows-1252' })).material), 1);
  });

  test('of several libraries, the first to define a name wins', async () => {
    const libraries = { 'my a.mtl': paint('Ns 1'), 'b.mtl': paint('Ns 2\nnewmtl tin\nNs 3') };
    for (const named of ['my a.mtl b.mtl', '"my a.mtl" "b.mtl"', 'my a.mtl # note\nmtllib b.mtl']) {
      const model = `${paintedTriangle(named)}usemtl tin\nf 1 2 3\n`;
      const { materials, codes } = await importer.open({ 'model.obj': model, ...libraries });
      assert.deepEqual(
        [materials[0].slice(1).map(({ shininess }) => shininess), codes],
        [[1, 3], []],
      );
    }
  });

  test('a renamed or unnamed library is used, with a note', async () => {
    const cases = [
      [paintedTriangle('old.mtl'), 'model.mtl', 'substitute-file'],
      [paintedTriangle('old.mtl'), 'other.mtl', 'substitute-file'],
      [`usemtl paint\n${TRIANGLE}`, 'model.mtl', 'unnamed-library'],
    ];
    for (const [model, library, code] of cases) {
      const scene = await importer.open({ 'model.obj': model, [library]: paint('Ns 7') });
      assert.deepEqual([scene.material.shininess, scene.codes], [7, [code]]);
    }
  });

  test("another model's library is not borrowed", async () => {
    const scene = await importer.open({
      'model.obj': paintedTriangle(),
      'other.mtl': 'newmtl tin\n',
    });
    assert.deepEqual(
      [scene.report.missing, scene.notes],
      [['model.mtl'], [['missing-file', 1, 1]]],
    );
  });

  test('a lone image is the texture of a model without a library, if it has UVs', async () => {
    const open = (model) => importer.open({ 'model.obj': model, 'a.bmp': markedImage(1) });
    const [mapped, bare] = [await open(MAPPED_TRIANGLE), await open(TRIANGLE)];
    assert.deepEqual([markOf(mapped.material), mapped.codes], [1, ['unnamed-texture']]);
    assert.deepEqual([markOf(bare.material), bare.codes], [null, ['no-uvs']]);
  });

  test('each of several models gets its own files, and a bad one hides no other', async () => {
    const { materials, report } = await importer.open({
      'bad.obj': '',
      ...textured('a.bmp', 'one/'),
      ...textured('a.bmp', 'two/'),
      'two/a.bmp': markedImage(2),
      'one/a.bmp': markedImage(1),
      'one/._model.obj': 'left by macOS',
      'chair.fbx': 'Kaydara FBX',
    });
    assert.deepEqual(
      materials.map((own) => markOf(own[1])),
      [1, 2],
    );
    assert.deepEqual(
      report.warnings.map(({ file, code }) => [file, code]),
      [
        ['bad.obj', 'empty'],
        ['chair.fbx', 'unsupported-format'],
      ],
    );
  });

  test('side files alone are no model', () =>
    assert.rejects(importer.open({ 'a.mtl': paint('') }), { code: 'no-model' }));

  test('a missing image may be added later, and then replaced', async () => {
    const scene = await importer.open(textured('maps/a.bmp', 'house/'));
    for (const mark of [1, 2]) {
      await scene.add({ 'a.bmp': markedImage(mark) });
      assert.deepEqual(
        [markOf(scene.material), scene.codes, scene.triangles.length],
        [mark, [], 1],
      );
    }
  });

  test('an added image goes when the library stops naming it', async () => {
    const files = textured('a.bmp');
    const scene = await importer.open(files);
    await scene.add({ 'a.bmp': markedImage(1) });
    const library = Object.keys(files).find((path) => path.endsWith('.mtl'));
    await scene.add({ [library]: files[library].replace(/map_Kd.*/, '') });
    assert.equal(scene.report.textures, 0);
  });

  test('a changed library takes the place of the old one', async () => {
    const images = {
      'house/a.bmp': markedImage(1),
      'house/b.bmp': markedImage(2),
      'b.bmp': markedImage(3),
    };
    const scene = await importer.open({ ...textured('a.bmp', 'house/'), ...images });
    await scene.add({ 'model.mtl': paint('map_Kd b.bmp') });
    assert.equal(markOf(scene.material), 2);
  });

  test('the newest image added to an untextured model is its texture', async () => {
    const scene = await importer.open({ 'model.obj': paintedTriangle(), 'model.mtl': paint('') });
    await scene.add({ 'a.bmp': markedImage(1) });
    await scene.add({ 'b.bmp': markedImage(2) });
    assert.equal(markOf(scene.material), 2);
  });

  test('an added model joins the first, whatever that is called', async () => {
    const scene = await importer.open({ download: TRIANGLE });
    await scene.add({ 'second.obj': TRIANGLE });
    assert.deepEqual(scene.report.models, ['download', 'second.obj']);
  });

  test('a bad addition is refused for its own fault', async () => {
    const scene = await importer.open({ 'good.obj': TRIANGLE, 'old.obj': '' });
    await assert.rejects(scene.add({ 'new.obj': '<html>' }), { code: 'html', file: 'new.obj' });
  });
});
