import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { EXPORT_FORMATS } from '../../web/loader/export-formats.js';
import { PIECE_BYTES } from '../../web/loader/worker/export/deflating.js';
import { areaVector, assertNear, cornerValues, dot, totalArea, unit } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, paint, paintedTriangle, statements, TRIANGLE } from '../support/models.js';
import { readWithAssimp, unzip, validateGlb } from '../support/second-readers.js';
import { cube, together, torus } from '../support/solids.js';

const FORMATS = Object.keys(EXPORT_FORMATS);
const SURVEY = [500000.123, 5400000.456, 300.789];
const [ORANGE, TEAL] = [
  [1, 0.6, 0.2],
  [0, 0.4, 0.6],
];
/** Without alpha, which only a browser could look into. */
const SKIN = PNG.sync.write({ width: 2, height: 1, data: Buffer.alloc(8, 200) }, { colorType: 2 });
/** STL has 32 levels. */
const colorTolerance = (format) => (format === 'stl' ? 0.035 : 0.004);

/** An orange cube, and beside it a teal one in a group. */
function twoCubes() {
  const { positions, faces } = together(cube(), cube(10, [30, 0.1, -7.3]));
  const [big, small] = [faces.slice(0, 6), faces.slice(6)].map((some) => statements('f', some));
  return {
    'model.obj': `mtllib model.mtl\n${statements('v', positions)}o big\nusemtl orange\n${big}o set\ng small\nusemtl teal\n${small}`,
    'model.mtl': `newmtl orange\nKd ${ORANGE.join(' ')}\nnewmtl teal\nKd ${TEAL.join(' ')}\n`,
  };
}

const toSrgb = (light) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

function boundsOf(elements) {
  const positions = elements.flatMap((element) => cornerValues(element));
  return [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => pick(...positions.map((it) => it[axis]))),
  );
}

const volumeOf = (triangles) =>
  triangles.reduce((sum, it) => sum + dot(it.corners[0].position, areaVector(it)) / 3, 0);

/** How many edges no triangle runs back along, going by exact positions. */
function countOpenEdges(triangles) {
  const edges = triangles.flatMap((it) =>
    cornerValues(it).map((to, i, all) => [`${all.at(i - 1)}`, `${to}`]),
  );
  const known = new Set(edges.map((edge) => edge.join(' ')));
  return edges.filter(([from, to]) => !known.has(`${to} ${from}`)).length;
}

describeImporter('export', (importer) => {
  async function exportScene(scene, format, { showing, options, ...settings } = {}) {
    const { records, ...outfit } = scene.outfit;
    const [{ partNames, materials }] = scene.known.summaries.values();
    const model = {
      chunks: scene.chunks.map((bytes) => ({ bytes, primitives: 100 })),
      name: 'model',
      partNames,
      materialNames: ['', ...materials.map(({ text }) => text)],
      outfit,
      ...showing,
    };
    const images = new Map(
      [...records].map(([key, { file, path, traits }]) => [key, { ...file, path, traits }]),
    );
    const request = { bundle: 'exporter', job: 'exportModels', format, name: 'model', images };
    const { up } = EXPORT_FORMATS[format];
    const { blob, warnings } = await importer.runOnChunks(
      { ...request, up, ...settings },
      [model],
      options,
    );
    if (format === 'glb') await validateGlb(blob);
    return { blob, warnings, codes: warnings.map(({ code }) => code).sort() };
  }

  const convert = async (files, format, settings) =>
    exportScene(await importer.open(files), format, settings);
  const reopen = ({ blob }, format) =>
    importer.open({ [`model${EXPORT_FORMATS[format].ending}`]: blob });

  /** What both readers make of it, with the sRGB `colors` of each triangle's corners. */
  async function readTwice(exported, format) {
    const own = await reopen(exported, format);
    const ownColors = ({ corners, material }) =>
      corners.map(
        ({ color }) =>
          color?.slice(0, 3).map((it) => it / 255) ?? own.materials[0][material].diffuse,
      );
    const other = await readWithAssimp(exported.blob, format);
    const otherColors = ({ corners, diffuse }) =>
      corners.map(({ color }) =>
        (color ?? diffuse.slice(0, 3)).map(format === 'glb' ? toSrgb : Number),
      );
    return [
      { triangles: own.triangles, colors: ownColors },
      { triangles: other.triangles, colors: otherColors },
    ];
  }

  for (const format of FORMATS) {
    test(`${format} opens again with the same triangles, bounds, area and colours`, async () => {
      const scene = await importer.open(twoCubes());
      for (const { triangles, colors } of await readTwice(
        await exportScene(scene, format),
        format,
      )) {
        assert.equal(triangles.length, 24);
        assertNear(boundsOf(triangles), scene.report.bounds, 1e-5);
        assertNear([totalArea(triangles), volumeOf(triangles)], [3000, 9000], 0.01);
        for (const triangle of triangles) {
          const color = triangle.corners[0].position[0] < 25 ? ORANGE : TEAL;
          assertNear(colors(triangle), [color, color, color], colorTolerance(format));
        }
      }
    });

    test(`${format} keeps vertex colours`, async () => {
      const given = [ORANGE, TEAL, [0.2, 0.2, 1]];
      const positions = [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ].map((it, i) => [...it, ...given[i]]);
      const exported = await convert(objOf({ positions, faces: [[1, 2, 3]] }), format);
      const mean = [0.4, 0.4, 0.6];
      for (const { triangles, colors } of await readTwice(exported, format))
        assertNear(
          colors(triangles[0]),
          format === 'stl' ? [mean, mean, mean] : given,
          colorTolerance(format),
        );
    });

    test(`${format} leaves out hidden parts, and a mirrored solid still faces out`, async () => {
      const transform = Float64Array.of(-2, 0, 0, 0, 0, 1, 0, -0.5, 0, 100, 0, 0);
      const showing = { transform, parts: Uint8Array.of(0, 1) };
      const { triangles, report } = await reopen(
        await convert(twoCubes(), format, { showing }),
        format,
      );
      assertNear(report.bounds, [60, -10, 0, 100, 0, 20]);
      assertNear([triangles.length, volumeOf(triangles)], [12, 8000], 1e-3);
      for (const triangle of triangles)
        for (const { normal } of triangle.corners)
          assertNear(normal, unit(areaVector(triangle)), 1e-3);
    });

    test(`${format} has no cracks where chunks had different origins`, async () => {
      const fractions = [];
      const options = { onProgress: (fraction) => fractions.push(fraction) };
      const scene = await importer.open(objOf(torus(24, { center: [310, 0.3, 0.7] })), {
        rangeBytes: 600,
      });
      assert.ok(countOpenEdges(scene.triangles) > 0);
      const { triangles } = await reopen(await exportScene(scene, format, { options }), format);
      assert.deepEqual([triangles.length, countOpenEdges(triangles)], [scene.triangles.length, 0]);
      assertNear(fractions.at(-1), 1, 0.011);
    });

    test(`${format} keeps survey coordinates, or says what it loses`, async () => {
      const scene = await importer.open(objOf(cube(20, SURVEY)));
      const exported = await exportScene(scene, format);
      const { bounds } = (await reopen(exported, format)).report;
      if (format === 'stl')
        assert.match(exported.warnings[0].message, /move by up to 0\.044 units/);
      else assert.deepEqual(exported.warnings, []);
      assertNear(bounds, scene.report.bounds, format === 'stl' ? 0.0441 : 1e-5);
    });

    test(`${format} keeps lines and points, or says that it does not`, async () => {
      const exported = await convert(`${TRIANGLE}v 5 5 5\nl 1 2 3\np 4\n`, format);
      const { triangles, lines, points } = (await reopen(exported, format)).report;
      const expected = {
        stl: [1, 0, 0, 'lines-lost', 'points-lost'],
        ply: [1, 2, 0, 'points-loose'],
      };
      assert.deepEqual(
        [triangles, lines, points, ...exported.codes],
        expected[format] ?? [1, 2, 1],
      );
      const cloud = convert('v 0 0 0\nv 1 2 3\n', format);
      if (format === 'stl') await assert.rejects(cloud, { code: 'nothing-to-export' });
      else assert.equal((await reopen(await cloud, format)).report.points, 2);
    });
  }

  for (const format of ['glb', 'obj']) {
    test(`${format} keeps names, textures and their layout`, async () => {
      const named = await reopen(await convert(twoCubes(), format), format);
      const [{ partNames, materials }] = named.known.summaries.values();
      assert.deepEqual(
        partNames.map((path) => path.trim()),
        ['big', 'set\nsmall'],
      );
      assert.deepEqual(
        materials.map(({ text }) => text),
        ['orange', 'teal'],
      );

      const scene = await importer.open({
        'model.obj': paintedTriangle(),
        'model.mtl': paint(
          'Kd 1 0.6 0.2\nd 0.5\nKe 0 0 1\nmap_Kd -s 2 4 -o 0.25 0.5 -clamp on my skin.png',
        ),
        'my skin.png': SKIN,
      });
      const exported = await exportScene(scene, format);
      const again = await reopen(exported, format);
      assert.deepEqual([exported.codes, again.codes], [[], []]);
      assert.ok(SKIN.equals(again.material.maps.diffuse.texture.file));
      assert.deepEqual(again.material.maps, scene.material.maps);
      for (const name of ['diffuse', 'emissive', 'opacity'])
        assertNear(again.material[name], scene.material[name], 1e-5);
      assertNear(cornerValues(again.triangles[0], 'uv'), cornerValues(scene.triangles[0], 'uv'));
    });
  }

  test('STL and PLY say what they cannot hold', async () => {
    const lost = ['materials-baked', 'parts-merged'];
    assert.deepEqual((await convert(twoCubes(), 'ply')).codes, lost);
    assert.deepEqual((await convert(twoCubes(), 'stl')).codes, ['colors-coarse', ...lost]);
    const files = {
      'model.obj': paintedTriangle(),
      'model.mtl': paint('map_Kd a.png'),
      'a.png': SKIN,
    };
    assert.deepEqual((await convert(files, 'ply')).codes, ['textures-lost']);
  });

  test('OBJ has the digits that were read, and one position for each corner of a cube', async () => {
    const { blob } = await convert(objOf(cube(0.5, [500000.125, 5400000.3, -0.001])), 'obj');
    const lines = String((await unzip(blob))['model.obj']).match(/^v .*/gm);
    assert.equal(lines.length, 8);
    assert.ok(lines.includes('v 500000.625 5400000.3 0.499'), String(lines));
  });

  test('an OBJ that several helpers deflate is whole', async () => {
    const mesh = torus(200);
    const { blob } = await convert(objOf(mesh), 'obj');
    const text = (await unzip(blob))['model.obj'];
    assert.ok(text.length > 2 * PIECE_BYTES && blob.size < text.length / 2);
    assert.equal(String(text).match(/^f /gm).length, 2 * mesh.faces.length);
  });

  test('in OBJ a group ends with its part, since `o` does not end it', async () => {
    const face = 'f 1 2 3\n';
    const model = `${TRIANGLE}o a\ng wheel\n${face}o b\n${face}o c\n${face}`;
    const exported = await convert(model, 'obj');
    const text = String((await unzip(exported.blob))['model.obj']);
    assert.equal(
      text.match(/^[og] .*|^f/gm).join(', '),
      'o model, f, o a, g wheel, f, g default, o b, f, o c, f',
    );
    const [{ partNames }] = (await reopen(exported, 'obj')).known.summaries.values();
    assert.deepEqual(
      partNames.map((path) => path.trim()),
      ['model', 'a\nwheel', 'b', 'c'],
    );
  });

  test('coordinates stay as they are, unless the model is stood upright', async () => {
    const tower = 'v 0 0 0\nv 1 0 0\nv 0 5 2\nf 1 2 3\n';
    const boundsAs = async (format, settings) => {
      const exported = await convert(tower, format, settings);
      return [
        exported.codes,
        (await reopen(exported, format)).report.bounds.flat().map((it) => it + 0),
      ];
    };
    assert.deepEqual(await boundsAs('stl', { up: 'y' }), [['up-axis'], [0, 0, 0, 1, 5, 2]]);
    assert.deepEqual(await boundsAs('stl', { up: 'y', upright: true }), [[], [0, -2, 0, 1, 0, 5]]);
    assert.deepEqual(await boundsAs('glb', { up: 'z', upright: true }), [[], [0, 0, -5, 1, 2, 0]]);
  });

  test('with all hidden there is nothing to export, and an export can be cancelled', async () => {
    const showing = { parts: Uint8Array.of(1) };
    await assert.rejects(convert(TRIANGLE, 'glb', { showing }), { code: 'nothing-to-export' });
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await assert.rejects(convert(TRIANGLE, 'obj', { options }), { name: 'AbortError' });
  });
});
