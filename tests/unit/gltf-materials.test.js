import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { hostFiles } from '../support/file-host.js';
import { assertNear, cornerValues } from '../support/geometry.js';
import { GltfWriter } from '../support/gltf-writer.js';
import { describeImporter } from '../support/importer.js';
import { writeZip } from '../support/zip-writer.js';

const TEXCOORD_0 = [
  [0, 0],
  [1, 0],
  [0.25, 0.5],
];
const TEXCOORD_1 = [
  [7, 1],
  [8, 1],
  [9, 1],
];

/** A mapped triangle. `describe` gives its material. */
function painted(describe, more) {
  const gltf = new GltfWriter();
  return gltf.show({ TEXCOORD_0, ...more, material: gltf.add('materials', describe(gltf)) });
}
const withColorMap = (...map) =>
  painted((gltf) => ({ pbrMetallicRoughness: { baseColorTexture: gltf.map(...map) } }));
const pick = (object, names) => names.split(' ').map((name) => object[name]);

describeImporter('glTF materials, lights and side files', (importer) => {
  const open = (gltf) => importer.open({ 'model.glb': gltf.glb });

  test("factors become sRGB, and a mesh without a material gets glTF's default", async () => {
    const scene = await open(
      painted(() => ({
        name: 'Brass',
        pbrMetallicRoughness: {
          baseColorFactor: [1, 0.214041, 0, 0.25],
          metallicFactor: 0.75,
          roughnessFactor: 0.5,
        },
        emissiveFactor: [0.25, 0, 1],
        alphaMode: 'MASK',
        alphaCutoff: 0.125,
        doubleSided: true,
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
      })).show(),
    );
    const [bare, brass] = scene.materials[0];
    assertNear(
      pick(brass, 'diffuse emissive opacity metallic roughness alphaCutoff'),
      [1, 0.5, 0, 1, 0, 1.825, 0.25, 0.75, 0.5, 0.125],
      1e-3,
    );
    assert.deepEqual(pick(brass, 'alphaMode singleSided unlit'), ['mask', false, false]);
    assert.deepEqual(pick(bare, 'diffuse metallic roughness alphaMode singleSided'), [
      [1, 1, 1],
      1,
      1,
      'opaque',
      true,
    ]);
    assert.deepEqual(
      [scene.report.materials, [...scene.known.summaries.values()][0].materials[0].text],
      [1, 'Brass'],
    );
  });

  test('each map has its role, channel and colour space, and unlit keeps only the colour', async () => {
    const describe = (gltf) => ({
      pbrMetallicRoughness: {
        baseColorTexture: gltf.map(markedImage(1)),
        metallicRoughnessTexture: gltf.map(markedImage(2)),
      },
      normalTexture: gltf.map(markedImage(3), { scale: -2 }),
      occlusionTexture: gltf.map(markedImage(4), { strength: 0.5 }),
      emissiveTexture: gltf.map(markedImage(5)),
    });
    const { material, report } = await open(painted(describe));
    const maps = Object.entries(material.maps).map(([role, map]) => [
      role,
      markOf(material, role),
      map.texture.srgb,
      map.channel,
      map.strength,
    ]);
    assert.deepEqual(maps, [
      ['diffuse', 1, true, 'auto', 1],
      ['emissive', 5, true, 'auto', 1],
      ['normal', 3, false, 'auto', -2],
      ['metallic', 2, false, 'blue', 1],
      ['roughness', 2, false, 'green', 1],
      ['occlusion', 4, false, 'red', 0.5],
    ]);
    assert.deepEqual([report.textures, report.files], [5, ['model.glb']]);
    const unlit = await open(
      painted((gltf) => ({ ...describe(gltf), extensions: { KHR_materials_unlit: {} } })),
    );
    assert.deepEqual([unlit.material.unlit, Object.keys(unlit.material.maps)], [true, ['diffuse']]);
  });

  test('a transformed map is sampled where the extension says, with its sampler', async () => {
    const [offset, scale, rotation] = [[0.1, 0.2], [2, 3], 0.5];
    const extensions = { KHR_texture_transform: { offset, scale, rotation } };
    const scene = await open(
      withColorMap(markedImage(1), { extensions }, { wrapS: 33648, wrapT: 33071, magFilter: 9728 }),
    );
    const map = scene.material.maps.diffuse;
    const sample = ([u, v], by, angle) => {
      const [x, y] = [u * by.scale[0], v * by.scale[1]];
      return [
        by.offset[0] + x * Math.cos(angle) - y * Math.sin(angle),
        by.offset[1] + x * Math.sin(angle) + y * Math.cos(angle),
      ];
    };
    const fromTop = cornerValues(scene.triangles[0], 'uv')
      .map((uv) => sample(uv, map, map.rotation))
      .map(([u, v]) => [u, 1 - v]);
    assertNear(
      fromTop,
      TEXCOORD_0.map((uv) => sample(uv, { offset, scale }, -rotation)),
      1e-4,
    );
    assert.deepEqual(pick(map, 'wraps nearest'), [['mirror', 'clamp'], true]);
  });

  test('the first map chooses the set of UVs, and maps on another are noted', async () => {
    const describe = (gltf) => ({
      pbrMetallicRoughness: { baseColorTexture: gltf.map(markedImage(1), { texCoord: 1 }) },
      occlusionTexture: gltf.map(markedImage(2)),
    });
    const scene = await open(painted(describe, { TEXCOORD_1 }));
    assert.deepEqual(
      [scene.triangles[0].corners[0].uv, Object.keys(scene.material.maps)],
      [[7, 0], ['diffuse']],
    );
    assert.match(scene.report.warnings[0].message, /occlusion map of "Material 0" was left out/);
    assert.deepEqual((await open(painted(describe))).codes, ['missing-uv-set', 'second-uv-set']);
  });

  test('specular-glossiness becomes the metal or the dielectric that it stands for', async () => {
    const glossy = async (describe) =>
      open(
        painted((gltf) => ({
          extensions: { KHR_materials_pbrSpecularGlossiness: describe(gltf) },
        })),
      );
    const gold = await glossy(() => ({
      diffuseFactor: [0, 0, 0, 1],
      specularFactor: [1, 1, 0],
      glossinessFactor: 0.75,
    }));
    assertNear(pick(gold.material, 'diffuse metallic roughness'), [1, 1, 0, 1, 0.25], 1e-3);
    const plastic = await glossy(() => ({
      diffuseFactor: [0, 1, 0, 1],
      specularFactor: [0.04, 0.04, 0.04],
    }));
    assertNear(pick(plastic.material, 'diffuse metallic roughness'), [0, 1, 0, 0, 0], 1e-3);
    const mapped = await glossy((gltf) => ({
      glossinessFactor: 0.5,
      specularGlossinessTexture: gltf.map(markedImage(1)),
    }));
    assert.deepEqual(
      [pick(mapped.material.maps.roughness, 'channel base gain'), mapped.codes],
      [['alpha', 1, -0.5], ['specular-map']],
    );
  });

  test('a WebP source is preferred, and a texture with only an unsupported one is passed over', async () => {
    const gltf = withColorMap(markedImage(1));
    gltf.json.textures[0].extensions = {
      EXT_texture_webp: { source: gltf.add('images', { bufferView: gltf.view(markedImage(2)) }) },
    };
    assert.equal(markOf((await open(gltf)).material), 2);
    gltf.json.textures[0] = { extensions: { KHR_texture_basisu: { source: 0 } } };
    assert.deepEqual((await open(gltf)).material.maps, {});
  });

  test('animations and extensions that are lacking are noted, and glass is see-through', async () => {
    const gltf = painted(() => ({
      pbrMetallicRoughness: { metallicFactor: 0 },
      extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
    }));
    Object.assign(gltf.json, {
      animations: [{}, {}],
      extensionsUsed: ['KHR_materials_transmission', 'KHR_materials_unlit', 'ACME_fur'],
    });
    const scene = await open(gltf);
    assert.deepEqual(scene.notes, [
      ['animation', null, 2],
      ['unsupported-extension', null, 2],
    ]);
    assert.match(scene.report.warnings[1].message, /KHR_materials_transmission, ACME_fur/);
    assert.deepEqual(pick(scene.material, 'alphaMode opacity'), ['blend', 0.25]);
  });

  test('lights follow their nodes, and are dimmed together if they would glare', async () => {
    const lightsOf = async (...lights) => {
      const gltf = new GltfWriter().show();
      gltf.json.extensions = { KHR_lights_punctual: { lights } };
      const children = lights.map((_, light) =>
        gltf.add('nodes', { extensions: { KHR_lights_punctual: { light } } }),
      );
      gltf.root({
        children,
        translation: [0, 9, 0],
        rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
        scale: [2, 2, 2],
      });
      return [...(await open(gltf)).known.summaries.values()][0].lights;
    };
    const [spot] = await lightsOf({
      type: 'spot',
      color: [1, 0, 0],
      intensity: 3 * Math.PI,
      range: 20,
      spot: { outerConeAngle: Math.PI / 6 },
    });
    assertNear(
      pick(spot, 'position direction color intensity range innerAngle outerAngle'),
      [0, 9, 0, 0, -1, 0, 1, 0, 0, 3, 20, 0, 30],
    );
    const suns = await lightsOf(
      { type: 'directional', intensity: 2000 },
      { type: 'directional', intensity: 1000 },
    );
    assertNear(
      suns.map(({ intensity }) => intensity),
      [1, 0.5],
    );
  });

  test('a .gltf opens with its data inside, beside it, zipped or gzipped', async () => {
    const gltf = withColorMap(
      `data:image/bmp;base64,${Buffer.from(markedImage(1)).toString('base64')}`,
    );
    const apart = { 'car/model.gltf': gltf.text('my%20data.bin'), 'car/My Data.bin': gltf.binary };
    const forms = [
      { 'a.gltf': `\uFEFF${gltf.text()}` },
      apart,
      { 'a.zip': await writeZip(apart) },
      { 'a.glb.gz': gzipSync(gltf.glb) },
      { download: gltf.glb },
    ];
    for (const files of forms) {
      const scene = await importer.open(files);
      assert.deepEqual([scene.triangles.length, markOf(scene.material), scene.codes], [1, 1, []]);
    }
    assert.deepEqual((await importer.open(apart)).report.files, Object.keys(apart));
  });

  test('a missing image or buffer is listed, and adding it mends the model', async () => {
    const gltf = withColorMap('maps/red%20brick.bmp');
    const scene = await importer.open({
      'a.glb': gltf.glb,
      'b.gltf': new GltfWriter().show().text('b.bin'),
    });
    assert.deepEqual(
      [scene.report.missing, scene.report.triangles],
      [['b.bin', 'maps/red brick.bmp'], 1],
    );
    await scene.add({ 'red brick.bmp': markedImage(3), 'b.bin': gltf.binary });
    assert.deepEqual([scene.codes, scene.report.triangles, markOf(scene.material)], [[], 2, 3]);
    await assert.rejects(importer.open({ 'a.gltf': gltf.text('a.bin') }), {
      code: 'missing-buffer',
      message: /"a\.bin"/,
    });
  });

  test('an added buffer changes the geometry, and a damaged one nothing', async (context) => {
    const gltf = new GltfWriter().show();
    const files = { 'car/a.gltf': gltf.text('a.bin'), 'car/a.bin': gltf.binary };
    const scaled = (factor) =>
      new Uint8Array(
        new Float32Array(Uint8Array.from(gltf.binary).buffer).map((it) => factor * it).buffer,
      );
    const { urlOf } = await hostFiles(context, files);
    for (const source of [files, { 'a.zip': await writeZip(files) }, urlOf('car/a.gltf')]) {
      const scene = await importer.open(source);
      const [, high] = scene.report.bounds;
      for (const factor of [2, 3]) {
        await scene.add({ 'a.bin': scaled(factor) });
        await assert.rejects(scene.add({ 'a.bin': new Uint8Array(4) }), { code: 'gltf-damaged' });
        assert.deepEqual(
          [scene.report.models.length, scene.report.bounds[1]],
          [1, high.map((it) => factor * it)],
        );
      }
    }
  });

  test('a download fetches the side files that it shows, and only from its own origin', async (context) => {
    const other = await hostFiles(context, { 'b.bmp': markedImage(2) });
    const gltf = withColorMap('../maps/a.bmp');
    gltf.json.materials[0].emissiveTexture = gltf.map(other.urlOf('b.bmp').href);
    gltf.add('buffers', { uri: 'animation.bin', byteLength: 4 });
    const files = {
      'car/a.gltf': gltf.text('a.bin'),
      'car/a.bin': gltf.binary,
      'maps/a.bmp': markedImage(1),
    };
    const { urlOf, requests } = await hostFiles(context, files);
    const scene = await importer.open(urlOf('car/a.gltf'));
    assert.deepEqual(
      [markOf(scene.material), scene.codes, other.requests],
      [1, ['missing-file'], []],
    );
    assert.ok(!requests.includes('car/animation.bin'));
  });
});
