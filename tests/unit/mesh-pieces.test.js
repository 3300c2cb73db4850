// However an STL or PLY file arrives, is cut into pieces or is cut short, it means the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { hostFiles } from '../support/file-host.js';
import { assertNear, cornerValues } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import {
  binaryStl,
  elementsOf,
  faceElement,
  facetsOf,
  PLY_FORMS,
  textStl,
  vertexElement,
  writePly,
} from '../support/mesh-files.js';
import { terrain, times, TRIANGLE } from '../support/models.js';
import { writeZip } from '../support/zip-writer.js';

const WRITERS = {
  'binary.stl': (mesh) => binaryStl(facetsOf(mesh)),
  'text.stl': (mesh) => Buffer.from(textStl(facetsOf(mesh))),
  'binary.ply': (mesh) => writePly(PLY_FORMS[1], elementsOf(mesh)),
  'text.ply': (mesh) => writePly('ascii', elementsOf(mesh), { lineEnd: '\r\n' }),
};

const keyOf = (triangle) => `${cornerValues(triangle)}`;

function assertSameSurface(scene, whole) {
  const [actual, expected] = [scene, whole].map(
    ({ triangles }) =>
      new Map(triangles.map((each) => [keyOf(each), cornerValues(each, 'normal')])),
  );
  assert.deepEqual([scene.triangles.length, scene.codes], [whole.triangles.length, []]);
  for (const [key, normals] of expected) assertNear(actual.get(key), normals, 1e-3);
}

describeImporter('pieces of STL and PLY', (importer) => {
  for (const [name, write] of Object.entries(WRITERS)) {
    const content = write(terrain(12));
    const open = (bytes, options) => importer.open({ [name]: bytes }, options);

    test(`${name}: pieces meet without seams, for any number of workers`, async () => {
      const [whole, cut] = [await open(content), await open(content, { rangeBytes: 2000 })];
      assert.ok(cut.chunks.length > 4);
      assertSameSurface(cut, whole);
      for (const workers of importer.isSanitized ? [1] : [1, 3])
        assert.deepEqual((await open(content, { rangeBytes: 2000, workers })).chunks, cut.chunks);
    });

    test(`${name}: gzipped, zipped and by URL`, async (context) => {
      const whole = await open(content);
      const { urlOf } = await hostFiles(context, { [name]: content });
      const zip = await writeZip({ [name]: content });
      const packed = gzipSync(content);
      for (const source of [{ [`${name}.gz`]: packed }, { 'a.zip': zip }, urlOf(name)])
        for (const rangeBytes of importer.isSanitized ? [2000] : [undefined, 2000])
          assertSameSurface(await importer.open(source, { rangeBytes }), whole);
      assert.equal((await open(packed)).report.bytes, packed.length);
    });

    test(`${name}: any truncation is refused or noted, and invents no triangle`, async () => {
      const short = write({
        positions: times(12, (i) => [i % 3, i >> 2, 0]),
        faces: [
          [1, 2, 12],
          [12, 11, 1],
        ],
      });
      const whole = (await open(short)).triangles.map(keyOf);
      const isNoted = ({ codes }) => codes.some((code) => /cut-short|stl-unended/.test(code));
      // Nothing can tell that the last line of a text is cut.
      const last = name.startsWith('text') ? short.lastIndexOf('\n', -2) : short.length;
      for (let size = 0; size < last; size += importer.isSanitized ? 13 : 1) {
        const scene = await open(short.subarray(0, size)).catch(({ code }) =>
          assert.match(code, /^(empty|nothing-drawable|ply-unended|unsupported-format|wide-text)$/),
        );
        if (!scene) continue;
        assert.ok(isNoted(scene), `cut at ${size}`);
        assert.deepEqual(scene.triangles.map(keyOf), whole.slice(0, scene.triangles.length));
      }
    });

    test(`${name}: a load can be cancelled`, async () => {
      const signal = AbortSignal.timeout(1);
      await assert.rejects(open(write(terrain(40)), { rangeBytes: 2000, signal }), {
        name: 'AbortError',
      });
      assert.equal((await open(content, { rangeBytes: 2000 })).report.triangles, 288);
    });

    if (importer.isSanitized && name !== 'binary.stl') continue;
    test(`${name}: shuffled faces are welded all the same`, async () => {
      // A PLY's faces are dealt by vertex index, 32,768 to a bin.
      const { positions, faces } = terrain(50);
      const gap = name.endsWith('ply') ? times(32_768 - 1300, () => [0, 0, 0]) : [];
      const shuffled = faces.map((_, i) =>
        faces[(i * 1237) % faces.length].map((k) => k + gap.length),
      );
      const scene = await open(write({ positions: [...gap, ...positions], faces: shuffled }), {
        rangeBytes: name === 'text.stl' ? 600_000 : 64_000,
      });
      assertSameSurface(scene, await open(write({ positions, faces })));
      assert.ok(scene.report.vertices < 2 * positions.length, `${scene.report.vertices} vertices`);
    });
  }

  test('polygons that only average three corners are not taken for triangles', async () => {
    const { positions, faces } = terrain(12);
    const uneven = Object.assign([...faces], {
      100: faces[100].slice(1),
      200: [...faces[200], faces[201][2]],
    });
    const [text, binary] = await Promise.all(
      PLY_FORMS.slice(0, 2).map((form) =>
        importer.open(
          { 'a.ply': writePly(form, elementsOf({ positions, faces: uneven })) },
          { rangeBytes: 2000 },
        ),
      ),
    );
    assert.deepEqual(binary.triangles.map(keyOf), text.triangles.map(keyOf));
    assert.deepEqual(binary.codes, ['too-few-corners']);
  });

  test("a downloaded PLY's texture follows from its URL", async (context) => {
    const { positions } = terrain(1);
    const elements = [
      vertexElement(positions, ['float s', 'float t'], positions),
      faceElement([[0, 1, 2]]),
    ];
    const { urlOf } = await hostFiles(context, {
      'scan/a.ply': writePly('ascii', elements, { comments: ['TextureFile maps/a.bmp'] }),
      'scan/maps/a.bmp': markedImage(3),
    });
    assert.equal(markOf((await importer.open(urlOf('scan/a.ply'))).material), 3);
  });

  test('a gzipped OBJ with the name of an STL is still read', async () =>
    assert.equal((await importer.open({ 'a.stl.gz': gzipSync(TRIANGLE) })).report.triangles, 1));
});
