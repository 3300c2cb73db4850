import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { areaVector, assertNear, cornerValues, totalArea } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import {
  faceElement,
  PLY_FORMS,
  PLY_TYPES,
  vertexElement,
  writePly,
} from '../support/mesh-files.js';
import { THREE_POSITIONS, times } from '../support/models.js';
import { checkProperty } from '../support/properties.js';

const SQUARE = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
const HALVES = [
  [0, 1, 2],
  [0, 2, 3],
];
const RGB = ['uchar red', 'uchar green', 'uchar blue'];
const [RED, GREEN] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
];
const valuesOf = (elements, name) => elements.map((element) => cornerValues(element, name));
const square = (...faces) => [vertexElement(SQUARE), faceElement(HALVES, ...faces)];

/** The wanted properties in any order and of any type, among others. */
function anyLayout(name, wanted, records) {
  const type = fc.constantFrom(...PLY_TYPES);
  const list = fc.tuple(type, type).map((types) => `list ${types.join(' ')}`);
  const columns = wanted.map((property, i) =>
    (Array.isArray(records[0][i]) ? list : type).map((kind) => [
      `${kind} ${property}`,
      (record) => record[i],
    ]),
  );
  const other = fc.oneof(
    type.map((kind) => [`${kind} quality`, () => 7]),
    list.map((kind) => [`${kind} seen_by`, (_, row) => times(row, () => 1)]),
  );
  return fc
    .tuple(fc.tuple(...columns), fc.array(other, { maxLength: 3 }))
    .map((both) => both.flat())
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }))
    .map((all) => ({
      name,
      properties: all.map(([property]) => property),
      records: records.map((record, row) => all.map(([, pick]) => pick(record, row))),
    }));
}

const anyElements = fc
  .tuple(
    anyLayout('vertex', ['x', 'y', 'z'], SQUARE),
    anyLayout(
      'face',
      ['vertex_indices'],
      HALVES.map((face) => [face]),
    ),
    anyLayout('camera', ['view'], [[1], [2]]),
  )
  .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));

describeImporter('PLY', (importer) => {
  const open = (content, files) => importer.open({ 'a.ply': content, ...files });
  /** Runs a check on the file in each form. */
  const inEachForm = async (elements, check, { files, ...options } = {}) => {
    for (const form of PLY_FORMS) await check(await open(writePly(form, elements, options), files));
  };

  test('any order and type of elements and properties, and any line end', () =>
    checkProperty(
      importer.isSanitized ? 30 : 120,
      fc.constantFrom(...PLY_FORMS),
      anyElements,
      fc.constantFrom('\n', '\r\n', '\r', ' \n'),
      async (form, elements, lineEnd) => {
        const scene = await open(writePly(form, elements, { lineEnd }));
        const expected = HALVES.map((face) => face.map((i) => SQUARE[i]));
        assert.deepEqual([valuesOf(scene.triangles), scene.codes], [expected, []]);
      },
    ));

  test('binary data may start with a line feed', async () => {
    const vertices = { name: 'vertex', properties: ['uchar x', 'uchar y'], records: [[10, 13]] };
    for (const lineEnd of ['\n', '\r\n', '\r'])
      assert.deepEqual(
        valuesOf((await open(writePly(PLY_FORMS[1], [vertices], { lineEnd }))).points),
        [[[10, 13, 0]]],
      );
  });

  test('text as scripts write it', async () => {
    const text =
      '\ufeffPLY\nformat ascii 1.0\nCreated by hand\nobj_info x\n\nelement vertex 3\n' +
      'property float32 X\nproperty  float32\ty\nproperty float32 z\nelement face 1\n' +
      'property list uint8 int32 vertex_index\nend_header\n\n' +
      ' 0,0 0 0 255\n\n1e0, 0, 0\n\t0 +1. .0 \n3.0 0 1.0 2e0';
    const scene = await open(text);
    assert.deepEqual([valuesOf(scene.triangles), scene.codes], [[THREE_POSITIONS], []]);
  });

  test('doubles keep survey coordinates', () => {
    const far = THREE_POSITIONS.map(([x, y]) => [5400000.125 + x / 100, 600000.001 + y / 100, 0]);
    const vertices = { ...vertexElement(far), properties: ['double x', 'double y', 'double z'] };
    return inEachForm([vertices, faceElement([[0, 1, 2]])], (scene) =>
      assertNear(valuesOf(scene.triangles), [far], 1e-6),
    );
  });

  test('a concave polygon is filled exactly', () => {
    const outline = [
      [2, 0],
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 0],
    ].map((xy) => [...xy, 0]);
    return inEachForm([vertexElement(outline), faceElement([[0, 1, 2, 3, 4, 5]])], (scene) =>
      assertNear(totalArea(scene.triangles), 3),
    );
  });

  test('strips keep their winding, restart at -1, and drop their joints', () => {
    const ladder = times(8, (i) => [i >> 1, 1 - (i % 2), 0]);
    const records = [[[0, 1, 2, 3, -1, 2, 3, 4, 5, 5, 4, 4, 5, 6, 7, -1]]];
    const strips = { name: 'tristrips', properties: ['list int int vertex_indices'], records };
    return inEachForm([vertexElement(ladder), strips], (scene) =>
      assertNear(
        scene.triangles.map(areaVector),
        times(6, () => [0, 0, 0.5]),
      ),
    );
  });

  test('a list of strips in text may run over lines, however the file is cut', async () => {
    const ladder = vertexElement(times(8, (i) => [i >> 1, 1 - (i % 2), 0]));
    const records = times(3, (i) => [[...times(4, (k) => 2 * i + k), -1]]);
    const strips = { name: 'tristrips', properties: ['list int int vertex_indices'], records };
    const edges = { name: 'edge', properties: ['int vertex1', 'int vertex2'], records: [[0, 'x']] };
    const text = String(writePly('ascii', [ladder, strips, edges]));
    const wrapped = text.replace(/^5 (\d \d) /gm, '5\n$1\n\n ');
    for (const [lineEnd, rangeBytes] of [['\n'], ['\r\n', 50], ['\r', 100]]) {
      const files = { 'a.ply': wrapped.replaceAll('\n', lineEnd) };
      const scene = await importer.open(files, { rangeBytes });
      assert.equal(totalArea(scene.triangles), 3);
      assert.deepEqual(scene.notes, [['bad-number', wrapped.split('\n').length - 1, 1]]);
    }
  });

  test('text means the same wherever its lines end, from a file or a stream', () =>
    checkProperty(
      importer.isSanitized ? 20 : 80,
      anyElements,
      fc.array(fc.constantFrom(' ', ' ', '\t', '\n', ' \r\n', '\r', '\n\n'), { minLength: 1 }),
      fc.nat(6),
      fc.constantFrom(undefined, 100),
      fc.constantFrom(String, gzipSync),
      async (elements, spaces, usualLines, rangeBytes, pack) => {
        const lines = String(writePly('ascii', elements)).split(/(?<=\n)/);
        const rest = lines.splice(lines.indexOf('end_header\n') + 1 + usualLines).join('');
        let count = 0;
        const text = lines.join('') + rest.replace(/\s/g, () => spaces[count++ % spaces.length]);
        const scene = await importer.open({ 'a.ply': pack(text) }, { rangeBytes });
        const expected = HALVES.map((face) => face.map((i) => SQUARE[i]));
        assert.deepEqual([valuesOf(scene.triangles), scene.codes], [expected, []]);
      },
    ));

  test('lines that are not records are told from faulty ones, or the file is refused', async () => {
    const colors = [RED, GREEN, RED, GREEN];
    const vertices = vertexElement(SQUARE, [...RGB, 'uchar alpha'], colors);
    const text = String(writePly('ascii', [vertices, faceElement(HALVES)]));
    const wrapped = text.replace(/^(\d \d \d) (?=\d+ \d)/gm, '$1 \n');
    const surplus = text.replace(/255$/gm, '255 7');
    for (const each of [wrapped, surplus]) {
      const { triangles, codes } = await open(each);
      assert.deepEqual([totalArea(triangles), codes], [1, []]);
      assert.deepEqual(cornerValues(triangles[0], 'color'), colors.slice(0, 3));
      for (const faulty of [each.replace('3 0 2 3\n', ''), `${each}3 1 2 3\n`])
        await assert.rejects(open(faulty), { code: 'ply-layout', line: 14 });
    }
    const short = await open(text.replace('3 0 1 2', '3 0 1'));
    assert.deepEqual([totalArea(short.triangles), short.notes], [0.5, [['bad-number', 18, 1]]]);
  });

  test('a garbled list of strips costs only itself', async () => {
    const records = [[[0, 'x', 1, 2]], [[0, 1, 3, 2]]];
    const strips = { name: 'tristrips', properties: ['list int int vertex_indices'], records };
    const text = String(writePly('ascii', [vertexElement(SQUARE), strips]));
    const scene = await open(text.replace('0 x 1', '0\nx\n1'));
    assert.deepEqual([totalArea(scene.triangles), scene.codes], [1, ['bad-number']]);
  });

  test('any line may end in a remark, as in the format description', async () => {
    const text = String(writePly('ascii', square())).replaceAll('\n', '   { a remark }\n');
    const scene = await open(text);
    assert.deepEqual([totalArea(scene.triangles), scene.codes], [1, []]);
  });

  test('edges are lines, with their own colours, beside any faces', () => {
    const properties = ['int vertex1', 'int vertex2', ...RGB];
    const edges = {
      name: 'edge',
      properties,
      records: [
        [0, 2, ...RED],
        [2, 3, ...GREEN],
      ],
    };
    return inEachForm([...square(), edges], (scene) => {
      assert.deepEqual(valuesOf(scene.lines), [
        [SQUARE[0], SQUARE[2]],
        [SQUARE[2], SQUARE[3]],
      ]);
      assert.deepEqual(valuesOf(scene.lines, 'color'), [
        [RED, RED],
        [GREEN, GREEN],
      ]);
      assert.deepEqual([scene.report.triangles, scene.report.points], [2, 0]);
    });
  });

  test('vertex colours of every type and range', async () => {
    const spellings = [
      ['uchar', [255, 51, 0, 102], [255, 51, 0, 102]],
      ['uchar', [255, 51, 0, 0], [255, 51, 0, 255]],
      ['char', [-1, 51, 0, -1], [255, 51, 0, 255]],
      ['ushort', [65535, 13107, 0, 65535], [255, 51, 0, 255]],
      ['ushort', [255, 51, 0, 255], [255, 51, 0, 255]],
      ['float', [1, 0.2, 0, 0.4], [255, 51, 0, 102]],
      ['double', [255, 51, 0, 1], [255, 51, 0, 255]],
    ];
    for (const [type, written, expected] of spellings) {
      const channels = ['red', 'green', 'blue', 'alpha'].map((name) => `${type} ${name}`);
      const vertices = vertexElement(
        SQUARE,
        channels,
        times(4, () => written),
      );
      for (const elements of [[vertices], [vertices, faceElement(HALVES)]]) {
        const scene = await open(writePly(PLY_FORMS[2], elements));
        assert.deepEqual((scene.points[0] ?? scene.triangles[0]).corners[0].color, expected);
      }
    }
  });

  test('face colours show unless the vertices have different colours', async () => {
    const faces = faceElement(HALVES, RGB, [RED, GREEN]);
    const firstColors = ({ triangles }) => triangles.map(({ corners }) => corners[0].color);
    const plain = vertexElement(
      SQUARE,
      RGB,
      times(4, () => [9, 9, 9]),
    );
    for (const vertices of [vertexElement(SQUARE), plain])
      await inEachForm([vertices, faces], (scene) =>
        assert.deepEqual(firstColors(scene), [RED, GREEN]),
      );
    await inEachForm([vertexElement(SQUARE, RGB, [GREEN, RED, RED, RED]), faces], (scene) =>
      assert.deepEqual(firstColors(scene), [GREEN, GREEN]),
    );
  });

  test("the file's normals are kept, and a zero one is made anew", () => {
    const normals = [
      [1, 0, 0],
      [0, 0, 0],
      [0, 2, 0],
      [0, 0, 1],
    ];
    const vertices = vertexElement(SQUARE, ['float nx', 'float ny', 'float nz'], normals);
    return inEachForm([vertices, faceElement(HALVES)], (scene) => {
      assertNear(
        cornerValues(scene.triangles[0], 'normal'),
        [
          [1, 0, 0],
          [0, 0, 1],
          [0, 1, 0],
        ],
        1e-4,
      );
      assert.deepEqual(scene.codes, ['bad-normal']);
    });
  });

  test('UVs by vertex show the TextureFile, or else the image that came along', async () => {
    const elements = [vertexElement(SQUARE, ['float s', 'float t'], SQUARE), faceElement(HALVES)];
    const files = { 'maps/my wall.bmp': markedImage(5) };
    const check = (codes) => (scene) => {
      assert.deepEqual(cornerValues(scene.triangles[0], 'uv'), [
        [0, 0],
        [1, 0],
        [1, 1],
      ]);
      assert.deepEqual([markOf(scene.material), scene.codes], [5, codes]);
    };
    await inEachForm(elements, check([]), { files, comments: ['TextureFile C:\\x\\My Wall.bmp'] });
    await inEachForm(elements, check(['unnamed-texture']), { files });
  });

  test('UVs by face choose among textures, and a missing one may be added', () => {
    const uvs = [
      [-1, 0, 1, 0, 1, 1],
      [0.5, 0.25, 0, 0, 2, 3],
    ];
    const elements = square(
      ['list uchar float texcoord', 'int texnumber'],
      [
        [uvs[0], 0],
        [uvs[1], 1],
      ],
    );
    const comments = ['TextureFile one.bmp', 'TextureFile two.bmp'];
    const marks = (scene) =>
      scene.triangles.map(({ material }) => markOf(scene.materials[0][material]));
    const check = async (scene) => {
      assert.deepEqual(
        valuesOf(scene.triangles, 'uv').map((each) => each.flat()),
        uvs,
      );
      assert.deepEqual([marks(scene), scene.report.missing], [[1, null], ['two.bmp']]);
      await scene.add({ 'two.bmp': markedImage(2) });
      assert.deepEqual([marks(scene), scene.codes], [[1, 2], []]);
    };
    return inEachForm(elements, check, { comments, files: { 'one.bmp': markedImage(1) } });
  });

  test('Gaussian splats are shown as coloured points, with a note', () => {
    const terms = times(3, (i) => `float f_dc_${i}`);
    return inEachForm([vertexElement([[1, 2, 3]], terms, [[9, 0, -9]])], (scene) => {
      assert.deepEqual(scene.points[0].corners[0].color, [255, 128, 0, 255]);
      assert.deepEqual(scene.codes, ['gaussian-splats']);
    });
  });

  test('unusable faces are left out, and text says on which lines', async () => {
    const faces = faceElement([
      [0, 1, 2],
      [0, 1],
      [0, 1, 9],
      [0, -1, 2],
      [0, 1, 4],
    ]);
    const elements = [vertexElement([...SQUARE, [NaN, 0, 0]]), faces];
    const text = await open(writePly('ascii', elements));
    assert.deepEqual(text.notes, [
      ['too-few-corners', 16, 1],
      ['bad-index', 17, 2],
      ['bad-position', 19, 1],
    ]);
    const binary = await open(writePly(PLY_FORMS[1], elements));
    assert.deepEqual(binary.notes, [
      ['bad-index', null, 2],
      ['bad-position', null, 1],
      ['too-few-corners', null, 1],
    ]);
    assert.deepEqual([text.report.triangles, binary.report.triangles], [1, 1]);
  });

  test('counts that are too high reserve no memory, and low ones are noted', async () => {
    const [vertices, faces] = square();
    const files = [
      [[{ ...vertices, count: 4e12 }], [4, 0, 'cut-short']],
      [
        [vertices, { ...faces, count: 2 ** 32 }],
        [0, 2, 'cut-short'],
      ],
      [
        [vertices, { ...faces, records: [], count: 2 }],
        [4, 0, 'cut-short'],
      ],
      [[{ ...vertexElement(times(4, () => [1, 2, 3])), count: 3 }], [3, 0, 'extra-data']],
    ];
    for (const [elements, expected] of files)
      await inEachForm(elements, ({ report, codes }) =>
        assert.deepEqual([report.points, report.triangles, ...codes], expected),
      );

    const lists = { ...faces, properties: ['list uint int vertex_indices'] };
    const binary = writePly(PLY_FORMS[1], [vertices, lists]);
    binary.writeUInt32LE(2 ** 32 - 1, binary.length - 16);
    const text = `${writePly('ascii', [vertices, lists])}`.replace('3 0 2 3', '4000000000 0 2 3');
    for (const [content, code] of [
      [binary, 'cut-short'],
      [text, 'bad-number'],
    ]) {
      const { report, codes } = await open(content);
      assert.deepEqual([report.triangles, codes], [1, [code]]);
    }
  });

  test('a header that cannot be followed is refused with its line', async () => {
    const text = `${writePly('ascii', square())}`;
    const faults = [
      ['ascii', 'binary', { code: 'ply-header', line: 2 }],
      ['vertex 4', 'vertex -4', { code: 'ply-header', line: 3 }],
      ['float y', 'real y', { code: 'ply-header', line: 5, message: /real y/ }],
      ['float x', 'float w', { code: 'nothing-drawable' }],
      ['end_header', '', { code: 'ply-unended' }],
      [/float x([^]*)element face 2/, 'float w$1element face 0', { message: /"vertex"/ }],
    ];
    for (const [right, wrong, error] of faults)
      await assert.rejects(open(text.replace(right, wrong)), { file: 'a.ply', ...error });
  });
});
