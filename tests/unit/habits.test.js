// Files that are valid, but that a plain reading would show wrongly without a word.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { assertNear, cornerValues } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { MAPPED_TRIANGLE, paint, paintedTriangle } from '../support/models.js';
import { writeZip } from '../support/zip-writer.js';

describeImporter("exporters' habits", (importer) => {
  const painted = (statements) =>
    importer.open({
      'model.obj': paintedTriangle(),
      'model.mtl': paint(statements),
      'a.bmp': markedImage(1),
      'b.bmp': markedImage(2),
    });

  test('a map_d that names the colour map does not make its dark parts clear', async () => {
    const { material } = await painted('map_Kd a.bmp\nmap_d ./A.bmp');
    assert.deepEqual(Object.keys(material.maps), ['diffuse']);
  });

  test('d 0 does not hide a map_d', async () => {
    const { material, notes } = await painted('d 0\nmap_d b.bmp');
    assert.deepEqual([material.opacity, notes], [1, [['zero-opacity', 3, 1]]]);
  });

  test('one colour in bytes shows that the dark ones are too', async () => {
    const { material } = await painted('Kd 0 5.1 10.2\nnewmtl other\nKd 255 128 0');
    assert.deepEqual(material.diffuse, [0, 0.02, 0.04]);
  });

  test('one overbright vertex colour does not make the rest bytes', async () => {
    const { points } = await importer.open('v 0 0 0 1 0 0\nv 1 0 0 2.1 0 0\n');
    assert.deepEqual(cornerValues(points[0], 'color'), [[255, 0, 0, 255]]);
  });

  test('no-break spaces may group thousands', async () => {
    const { report } = await importer.open('v 1\u202f000,5 2\u00a0000,5 3\n');
    assert.deepEqual(report.bounds[0], [1000.5, 2000.5, 3]);
  });

  for (const stray of ['p 4', 'l 1 4', 'f 1 2 4']) {
    test(`survey data keeps its precision beside "${stray}" at the origin`, async () => {
      const positions = 'v 500000.1 5400000.1 0\nv 500000.3 5400000.1 0\nv 500000.1 5400000.3 0';
      const { triangles } = await importer.open(`${positions}\nv 0 0 0\nf 1 2 3\n${stray}\n`);
      assertNear(cornerValues(triangles[0], 'position')[2], [500000.1, 5400000.3, 0], 1e-6);
    });
  }

  test('a zip may hold the zip of the model, but no deeper', async () => {
    const inner = await writeZip({
      'model.obj': paintedTriangle(),
      'model.mtl': paint('map_Kd a.bmp'),
    });
    const outer = await writeZip({ 'source/model.zip': inner, 'textures/a.bmp': markedImage(1) });
    assert.equal(markOf((await importer.open({ 'shop.zip': outer })).material), 1);
    await assert.rejects(importer.open({ 'a.zip': await writeZip({ 'b.zip': outer }) }), {
      code: 'no-model',
    });
  });

  test('names in a zip that cannot be decoded match by their bytes', async () => {
    const latin1 = (text) => Buffer.from(text, 'latin1');
    const files = {
      'model.obj': paintedTriangle(),
      'model.mtl': latin1(paint('map_Kd b\xf6.bmp')),
      'b\xf6.bmp': markedImage(1),
      'b\xe4.bmp': markedImage(2),
    };
    const zip = await writeZip(files, { useUnicodeFileNames: false, encodeText: latin1 });
    assert.equal(markOf((await importer.open({ 'a.zip': zip })).material), 1);
  });

  test("a model prefers its renamed library to another model's, and borrowing is noted", async () => {
    const scene = await importer.open({
      'a/chair.obj': paintedTriangle(),
      'a/chair.mtl': paint('Kd 1 0 0\nmap_Kd a.bmp'),
      'b/model.obj': paintedTriangle(),
      'b/model.mtl': paint('Kd 0 1 0\nmap_Kd a.bmp'),
      'b/a.bmp': markedImage(1),
    });
    assert.deepEqual(
      scene.materials.map((each) => each[1].diffuse),
      [
        [1, 0, 0],
        [0, 1, 0],
      ],
    );
    assert.deepEqual(
      scene.report.warnings.map(({ code, file }) => [code, file]),
      [
        ['substitute-file', 'a/chair.mtl'],
        ['substitute-file', 'a/chair.obj'],
      ],
    );
  });

  test("an added model's image does not go onto the first model", async () => {
    const scene = await importer.open({ 'x.obj': MAPPED_TRIANGLE, 'skin.bmp': markedImage(1) });
    await scene.add({
      'model.obj': paintedTriangle(),
      'model.mtl': paint('map_Kd wood.bmp'),
      'wood.bmp': markedImage(2),
    });
    assert.equal(markOf(scene.material), 1);
  });
});
