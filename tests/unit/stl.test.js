import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedImage } from '../support/bmp-writer.js';
import { assertNear, cornerValues, dot } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { binaryStl, facetsOf, textStl } from '../support/mesh-files.js';
import { terrain, THREE_POSITIONS, times, TRIANGLE } from '../support/models.js';

const FACETS = facetsOf(terrain(2));
const TEXT = textStl(FACETS);
const positionsOf = (scene) => scene.triangles.map((triangle) => cornerValues(triangle));
const colorsOf = (scene) => scene.triangles.map(({ corners }) => corners[0].color?.slice(0, 3));
const exponents = (text) => text.replace(/-?\d+(\.\d+)?/g, (n) => Number(n).toExponential(12));

/** Files that all mean FACETS, with no warning. */
const SPELLINGS = {
  binary: binaryStl(FACETS),
  'binary that starts with "solid"': binaryStl(FACETS, { title: 'solid part\n facet normal' }),
  'binary that starts like a BMP': binaryStl(FACETS, { title: 'BMW wheel' }),
  'binary that starts like a PLY': binaryStl(FACETS, { title: 'ply wood' }),
  'binary with an empty title': binaryStl(FACETS, { title: '' }),
  'binary with padding': Buffer.concat([binaryStl(FACETS, { title: 'solid' }), Buffer.alloc(300)]),
  text: TEXT,
  'text with CRLF and tabs': TEXT.replaceAll('\n', '\r\n').replaceAll(' ', '\t'),
  'text with CR': TEXT.replaceAll('\n', '\r'),
  'text in capitals': TEXT.toUpperCase(),
  'text on one line': TEXT.replaceAll('\n', ' ').trim(),
  'text with exponents': exponents(TEXT),
  'text with decimal commas': exponents(TEXT).replaceAll('.', ','),
  'text with no normals': TEXT.replaceAll(' normal 0 0 0', ''),
  'text with normals that are no numbers': TEXT.replaceAll('0 0 0\n  o', '-nan(ind) 1.#QNAN x\no'),
  'text with split keywords': TEXT.replaceAll('end', 'end '),
  'text with a byte-order mark and NULs': `\ufeff${TEXT.replace('test', 'a'.padEnd(99, '\0'))}\0\0`,
  'text in UTF-16': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
};

describeImporter('STL', (importer) => {
  const open = (content, options) => importer.open({ 'a.stl': content }, options);

  for (const [name, content] of Object.entries(SPELLINGS))
    test(name, async () => {
      const scene = await open(content);
      assert.deepEqual([positionsOf(scene), scene.codes], [FACETS, []]);
      assert.deepEqual([scene.report.vertices, scene.report.up], [9, 'z']);
    });

  test('the content counts, whatever the name', async () => {
    for (const content of [TEXT, SPELLINGS.binary])
      assert.deepEqual(positionsOf(await importer.open({ download: content })), FACETS);
    const { report } = await open(TRIANGLE);
    assert.deepEqual([report.triangles, report.up], [1, 'y']);
    const fbx = `Kaydara FBX Binary  \0${'\x01\x02\x03'.repeat(99)}`;
    await assert.rejects(open(fbx), { code: 'unsupported-format', message: /FBX/ });
    await assert.rejects(open('<html>'), { code: 'html' });
    await assert.rejects(open(binaryStl([])), { code: 'nothing-drawable' });
  });

  test('the images and libraries beside it are not its own', async () => {
    const files = { 'a.stl': TEXT, 'a.bmp': markedImage(1), 'a.mtl': 'newmtl x\nKd 1 0 0\n' };
    const scene = await importer.open(files);
    assert.deepEqual([scene.codes, scene.material.diffuse, scene.report.textures], [[], null, 0]);
  });

  test('each named solid is a part, wherever the file is cut', async () => {
    const solids = [
      ['lid', 3],
      ['empty', 0],
      ['tür 2', 1],
      ['', 2],
      ['lid', 1],
    ];
    const text = solids.map(([name, count]) => textStl(FACETS.slice(0, count), name)).join('');
    for (const rangeBytes of [undefined, 40, 300]) {
      const scene = await open(text, { rangeBytes });
      assert.deepEqual([...scene.known.summaries.values()][0].partNames, ['lid', 'tür 2', '']);
      assert.deepEqual(scene.triangles.map(({ part }) => part).sort(), [0, 0, 0, 0, 1, 2, 2]);
    }
  });

  test("C's %e is read exactly", async () => {
    const written = ['-1.234567e+01', '9.99999999E-003', '5.e-1', '1.5e+09', '-2.5e-30', '0.0e+00'];
    const corners = times(3, (i) => [written[2 * i], written[2 * i + 1], 0]);
    const { bounds } = (await open(textStl([corners]))).report;
    assert.deepEqual(bounds, [
      [-12.34567, 0, 0],
      [0.5, 1.5e9, 0],
    ]);
    const small = (await open(textStl([[corners[0], [0, 0, 0], [0, 0, 1]]]))).report;
    assert.equal(small.bounds[1][1], 9.99999999e-3);
  });

  test('text keeps survey coordinates', async () => {
    const far = THREE_POSITIONS.map(([x, y]) => [5400000.125 + x / 100, 600000.001 + y / 100, 0]);
    assertNear(positionsOf(await open(textStl([far]))), [far], 1e-6);
  });

  test('a loop of four corners is two triangles', async () => {
    const [a, b, c] = THREE_POSITIONS;
    assert.equal((await open(textStl([[a, b, [1, 1, 0], c]]))).report.triangles, 2);
  });

  test('faults in text are noted with their lines, wherever the file is cut', async () => {
    const [a, b, c] = THREE_POSITIONS;
    const text = textStl([
      [a, b, c],
      [a, b],
      [a, b, [1, 'x', 0]],
      [a, b, [NaN, 0, 0]],
      [c, b, a],
    ]);
    for (const rangeBytes of [undefined, 40, 300]) {
      const scene = await open(text.replace('endsolid', 'what\nendsolid'), { rangeBytes });
      assert.equal(scene.report.triangles, 2);
      assert.deepEqual(scene.notes, [
        ['too-few-corners', 11, 1],
        ['bad-number', 19, 1],
        ['bad-position', 24, 1],
        ['unknown-word', 36, 1],
      ]);
    }
  });

  test('a wrong count loses no triangle, and reserves no memory', async () => {
    const counts = [
      [0, 'stl-count'],
      [3, 'stl-count'],
      [9, 'cut-short'],
      [2 ** 32 - 1, 'cut-short'],
    ];
    for (const [count, code] of counts) {
      const scene = await open(binaryStl(FACETS, { count, title: 'solid' }));
      assert.deepEqual([positionsOf(scene), scene.codes], [FACETS, [code]]);
    }
    const scene = await open(
      Buffer.concat([binaryStl(FACETS), Buffer.from('signed: '.repeat(30))]),
    );
    assert.deepEqual([positionsOf(scene), scene.codes], [FACETS, ['extra-data']]);
  });

  test('the colours of VisCAM, Magics and MeshLab', async () => {
    const [LOW, HIGH, TOP] = [31, 31 << 10, 1 << 15];
    const [red, green, blue, grey] = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [184, 184, 184],
    ];
    const magics = 'STLB COLOR=\0\xff\0\xff';
    const meshLab = 'COLOR=\x7f\x7f\x7f MATERIAL=AAA BBB CCC';
    const files = [
      ['VisCAM', [TOP | LOW, TOP | HIGH, LOW], [blue, red, grey]],
      [magics, [LOW, TOP, 0], [red, green, [0, 0, 0]]],
      [magics, [0, 0, 0], [green, green, green]],
      [meshLab, [TOP | LOW, TOP | HIGH, 0], [red, blue, grey]],
      ['spaces', [0x2020, 0x2020, 0x2020], [undefined, undefined, undefined]],
    ];
    for (const [title, colors, expected] of files)
      assert.deepEqual(
        colorsOf(await open(binaryStl(FACETS.slice(0, 3), { title, colors }))),
        expected,
      );
  });

  test('a large flat face stays flat beside a fillet, which stays round, at any scale', async () => {
    const arc = times(7, (i) => [Math.sin((i * Math.PI) / 12), Math.cos((i * Math.PI) / 12)]);
    const profile = [[-50, 1], ...arc];
    for (const scale of [1e-6, 1, 1e6]) {
      const at = (i, y) => [profile[i][0], y, profile[i][1]].map((value) => value * scale);
      const facets = times(profile.length - 1, (i) => [
        [at(i, 0), at(i + 1, 0), at(i + 1, 9)],
        [at(i, 0), at(i + 1, 9), at(i, 9)],
      ]).flat();
      const { triangles } = await open(binaryStl(facets));
      for (const normal of triangles.slice(0, 2).flatMap((each) => cornerValues(each, 'normal')))
        assertNear(normal, [0, 0, 1], 0.005);
      const { position, normal } = triangles[6].corners[0];
      assert.ok(dot(normal, [position[0] / scale, 0, position[2] / scale]) > 0.9999);
    }
  });
});
