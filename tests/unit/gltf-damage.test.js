import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { markedImage } from '../support/bmp-writer.js';
import { compress, GltfWriter, packGlb, sheet, TRIANGLE } from '../support/gltf-writer.js';
import { describeImporter } from '../support/importer.js';
import { times } from '../support/models.js';
import { checkProperty } from '../support/properties.js';

/** Uses a little of everything. */
function richModel() {
  const gltf = new GltfWriter();
  const fours = times(3, () => [0, 1, 0, 0]);
  const sparse = {
    count: 1,
    indices: { bufferView: gltf.view(Uint16Array.of(1)), byteOffset: 0, componentType: 5123 },
    values: { bufferView: gltf.view(Float32Array.of(1, 2, 3), { byteStride: 12 }) },
  };
  const map = () =>
    gltf.map(
      markedImage(1),
      { texCoord: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } },
      { wrapS: 33071 },
    );
  const material = gltf.add('materials', {
    name: 'Paint',
    alphaMode: 'MASK',
    pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1], baseColorTexture: map() },
    extensions: {
      KHR_materials_pbrSpecularGlossiness: { diffuseTexture: map() },
      KHR_materials_unlit: {},
    },
  });
  const targets = [{ POSITION: gltf.accessor(TRIANGLE, Float32Array, { sparse, byteOffset: 0 }) }];
  const attributes = {
    NORMAL: TRIANGLE,
    TEXCOORD_0: times(3, () => [0, 1]),
    COLOR_0: fours,
    JOINTS_0: fours,
    WEIGHTS_0: fours,
  };
  const mesh = gltf.mesh(
    { ...attributes, indices: [0, 1, 2], mode: 5, targets, material },
    { weights: [1] },
  );
  const joints = [
    gltf.add('nodes', {
      name: 'Joint',
      scale: [1, 2, 3],
      extensions: { KHR_lights_punctual: { light: 0 } },
    }),
  ];
  const skin = gltf.add('skins', {
    joints,
    inverseBindMatrices: gltf.accessor([times(16, (i) => +(i % 5 === 0))]),
  });
  const instancing = { attributes: { TRANSLATION: gltf.accessor(TRIANGLE) } };
  gltf.root({ mesh, skin, children: joints });
  gltf.root({ mesh, extensions: { EXT_mesh_gpu_instancing: instancing } });
  gltf.json.extensions = {
    KHR_lights_punctual: { lights: [{ type: 'spot', range: 2, spot: { outerConeAngle: 1 } }] },
  };
  return gltf;
}

/** Every place in a JSON value, as its owner and its key. */
const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

describeImporter('damaged glTF', (importer) => {
  const open = (bytes, name = 'model.glb') => importer.open({ [name]: bytes });
  const refuses = (bytes, code, message, name) =>
    assert.rejects(open(bytes, name), { code, message });
  const changed = (change) => {
    const gltf = new GltfWriter().show({ indices: [0, 1, 2], NORMAL: times(3, () => [0, 0, 1]) });
    change(gltf.json, gltf);
    return gltf.glb;
  };

  test('each fault is named, with its place in the file', async () => {
    const faults = [
      [(json) => (json.nodes[0].children = [0]), /ancestors of nodes\[0\] form a cycle/],
      [(json) => json.nodes.push({ children: [2] }, { children: [1] }), /nodes\[1\] form a cycle/],
      [
        (json) => json.nodes.push({ children: [0] }, { children: [0] }),
        /nodes\[0\] has two parents/,
      ],
      [
        (json) => (json.nodes[0].mesh = 1),
        /nodes\[0\]\.mesh is not the index of one of the meshes/,
      ],
      [(json) => (json.nodes[0].matrix = [1]), /nodes\[0\]\.matrix is not 16 numbers/],
      [
        (json) => (json.meshes[0].primitives[0].attributes.NORMAL = -1),
        /primitives\[0\]\.attributes\.NORMAL/,
      ],
      [(json) => delete json.accessors[1].count, /accessors\[1\]\.count is missing/],
      [
        (json) => (json.accessors[0].count = 4e9),
        /4,000,000,000 items of accessors\[0\] do not fit/,
      ],
      [(json) => (json.accessors[1].count = 2), /attribute with fewer items/],
      [(json) => (json.accessors[0].type = 'VEC2'), /positions that are not VEC3/],
      [(json) => (json.bufferViews[0].byteStride = 4), /items of accessors\[0\] overlap/],
      [
        (json) => (json.bufferViews[2].byteLength = 1e12),
        /bufferViews\[2\] reaches past the 84 bytes/,
      ],
      [
        (json) => Object.assign(json.accessors[0], { bufferView: undefined, count: 1e8 }),
        /claim to unpack to 2,400,000,000/,
      ],
      [
        (json) => {
          const packing = {
            buffer: 0,
            byteLength: 36,
            byteStride: 12,
            count: 1e8,
            mode: 'ATTRIBUTES',
          };
          json.bufferViews[0].extensions = { EXT_meshopt_compression: packing };
        },
        /claim to unpack to 1,200,000,000/,
      ],
      [
        (json, gltf) => {
          const indices = { bufferView: gltf.view(Uint8Array.of(3)), componentType: 5121 };
          json.accessors[0].sparse = { count: 1, indices, values: { bufferView: 0 } };
        },
        /sparse index of accessors\[0\] is out of range/,
      ],
    ];
    for (const [change, message] of faults) await refuses(changed(change), 'gltf-damaged', message);
  });

  test('a face with a bad index or position is left out, and counted', async () => {
    const POSITION = [...TRIANGLE, [NaN, 0, 0]];
    const scene = await open(
      new GltfWriter().show({
        POSITION,
        indices: [0, 1, 2, 0, 1, 4, 0, 2 ** 32 - 1, 2, 0, 1, 3, 0],
      }).glb,
    );
    assert.deepEqual(
      [scene.triangles.length, scene.notes],
      [
        1,
        [
          ['bad-index', null, 2],
          ['bad-position', null, 1],
        ],
      ],
    );
    await refuses(
      new GltfWriter().show({ indices: [7, 8, 9] }).glb,
      'nothing-drawable',
      /out of range/,
    );
    await refuses(new GltfWriter().glb, 'nothing-drawable', /model\.glb/);
  });

  test('a file that is cut short says so', async () => {
    const gltf = new GltfWriter().show();
    for (let end = 4; end < gltf.glb.length; end += 13)
      await refuses(gltf.glb.subarray(0, end), 'gltf-damaged', new RegExp(`ends after ${end} of`));
    await refuses(gltf.text().slice(0, -5), 'gltf-damaged', /cut short/, 'model.gltf');
    await assert.rejects(
      importer.open({ 'a.gltf': gltf.text('a.bin'), 'a.bin': gltf.binary.subarray(0, 30) }),
      {
        message: /past the 30 bytes of "a\.bin"/,
      },
    );
  });

  test('other versions, and required extensions that are lacking, are named', async () => {
    await refuses(
      '{"asset":{"version":"1.0"},"meshes":{}}',
      'gltf-version',
      /glTF 1\.0/,
      'old.gltf',
    );
    await refuses('{"meshes":{"box":{}}}', 'gltf-version', /glTF 1\.0/, 'old.gltf');
    await refuses(changed(() => {}).fill(1, 4, 5), 'gltf-version', /glTF 1\.0/);
    await refuses(
      changed((json) => (json.asset.minVersion = '2.5')),
      'gltf-version',
      /glTF 2\.5/,
    );
    assert.deepEqual((await open(changed((json) => (json.asset.version = '2.1')))).codes, []);
    const needing = changed(
      (json) => (json.extensionsRequired = ['KHR_mesh_quantization', 'KHR_texture_basisu']),
    );
    await refuses(needing, 'required-extension', /without KHR_texture_basisu, which/);
  });

  test('instances past either limit are refused before any is made', async () => {
    const instanced = (primitive, count) => {
      const gltf = new GltfWriter();
      const attributes = {
        SCALE: gltf.add('accessors', { componentType: 5126, type: 'VEC3', count }),
      };
      return gltf.show(primitive, { extensions: { EXT_mesh_gpu_instancing: { attributes } } }).glb;
    };
    await refuses(instanced({}, 1_000_001), 'too-many-instances', /1,000,000 primitives/);
    await refuses(instanced(sheet(20), 100_000), 'too-many-instances', /1 GiB of geometry/);
  });

  test('a small file that would take long to pose is refused before any is done', async () => {
    const posed = (side, nodeCount, change) => {
      const gltf = new GltfWriter();
      const primitive = gltf.primitive(sheet(side));
      const mesh = { primitives: [primitive] };
      times(nodeCount, () => gltf.root({ mesh: 0 }));
      gltf.add('meshes', mesh);
      change({ gltf, mesh, primitive, nodes: gltf.json.nodes });
      return gltf.glb;
    };
    const morph =
      (count, weight) =>
      ({ mesh, primitive }) => {
        primitive.targets = times(count, () => ({ POSITION: 0, NORMAL: 1 }));
        mesh.weights = times(count, () => weight);
      };
    const skinEach = ({ gltf, nodes }) =>
      nodes.forEach((node, i) => (node.skin = gltf.add('skins', { joints: [i] })));
    const skin =
      (sets, joints) =>
      ({ gltf, primitive, nodes }) => {
        const fours = gltf.accessor(times(gltf.json.accessors[0].count, () => [0, 0, 0, 1]));
        for (let set = 0; set < sets; set++)
          Object.assign(primitive.attributes, {
            [`JOINTS_${set}`]: fours,
            [`WEIGHTS_${set}`]: fours,
          });
        gltf.add('skins', { joints: times(joints, () => gltf.add('nodes', {})) });
        for (const node of nodes) if ('mesh' in node) node.skin = 0;
      };
    const inTurn =
      (...changes) =>
      (parts) =>
        changes.forEach((change) => change(parts));
    const files = {
      'many targets': posed(250, 1, morph(10_000, 1)),
      'many copies': posed(30, 1000, morph(1000, 1)),
      'many poses of a small mesh': posed(1, 1000, inTurn(morph(1000, 1), skinEach)),
      'many weights of 0': posed(1, 4000, inTurn(morph(4000, 0), skinEach)),
      'many sets of joints': posed(30, 200, skin(1000, 1)),
      'many joints': posed(1, 20_000, skin(1, 5000)),
    };
    for (const [kind, glb] of Object.entries(files))
      await assert.rejects(open(glb), { code: 'too-much-posing', message: /1,000,000,000/ }, kind);
    for (const change of [morph(100, 0.01), morph(10_000, 0), skin(2, 200)])
      assert.equal((await open(posed(30, 2, change))).report.triangles, 3600);
  });

  test('Draco data that primitives share is decoded once, and counts as instances', async () => {
    const glb = await compress(new GltfWriter().show(sheet(100)).glb, 'draco');
    const end = 20 + glb.readUInt32LE(12);
    const repeated = (count) => {
      const json = JSON.parse(glb.subarray(20, end));
      json.meshes[0].primitives = times(count, () => json.meshes[0].primitives[0]);
      return packGlb(json, glb.subarray(end + 8));
    };
    assert.equal((await open(repeated(2))).report.triangles, 40_000);
    await refuses(repeated(5000), 'too-many-instances', /1 GiB of geometry/);
  });

  const opensOrExplains = (bytes) =>
    open(bytes).then(
      ({ report }) => assert.ok(report.bounds.flat().every(Number.isFinite)),
      ({ code, message }) => {
        assert.match(code, /^(gltf-|too-|nothing-drawable|missing-buffer)/, message);
        assert.match(message, /^model\.glb: /);
      },
    );

  test('whatever is wrong in the JSON, the file opens or the fault is explained', async () => {
    const { json, binary, glb } = richModel();
    assert.equal((await open(glb)).report.triangles, 4);
    const oddities = [
      undefined,
      null,
      true,
      -1,
      0,
      1,
      2,
      3,
      0.5,
      5121,
      2 ** 32,
      1e300,
      '',
      'VEC4',
      'data:,%',
      [],
      [0],
      [null],
      {},
    ];
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(...oddities)), {
      minLength: 1,
      maxLength: 2,
    });
    await checkProperty(250, changes, (chosen) => {
      const copy = JSON.parse(JSON.stringify(json));
      const places = placesIn(copy);
      for (const [number, value] of chosen) {
        const [owner, key] = places[number % places.length];
        owner[key] = value;
      }
      return opensOrExplains(packGlb(copy, binary));
    });
  });

  test('whatever is wrong in the buffer, likewise', async () => {
    const { json, binary } = richModel();
    await checkProperty(
      60,
      fc.array(
        fc.tuple(fc.noBias(fc.nat(binary.length - 1)), fc.constantFrom(0, 3, 127, 128, 255)),
        { maxLength: 30 },
      ),
      (changes) => {
        const copy = Buffer.from(binary);
        for (const [at, byte] of changes) copy[at] = byte;
        return opensOrExplains(packGlb(json, copy));
      },
    );
  });
});
