// Lights of each type, both paths and both shading models, against values worked out here.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { plainPng, png } from '../support/browser-images.js';
import { toLinear, toSrgb } from '../support/browser-lighting.js';
import { facing, model, pane, paneOf, terrain } from '../support/browser-models.js';
import { assertColor, BLACK } from '../support/browser-pictures.js';
import { add, dot, length, radians, scale, subtract, unit } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

const PLAIN = { background: 'black', shadows: false, groundShadow: false, ambientOcclusion: false };
const MATT = 'Ka 0 0 0\nKd 1 1 1';
const NORMAL = [0, 0, 1];

let viewer;
shareViewer(useBrowser(), PLAIN, (it) => (viewer = it));
afterEach(() => setLights(null));

const setLights = (lights) => viewer.run((it, lights) => it.setLights(lights), lights);
const getLights = () => viewer.run((it) => it.lights());
const clamp = (value) => Math.min(Math.max(value, 0), 1);

async function pictureOf(files, lights) {
  await viewer.show(files, facing());
  if (lights) await setLights(lights);
  return viewer.screenshot();
}

/** `linear(point)` gives a level, or one for each channel, at a point of the pane. */
function assertShaded(picture, linear) {
  for (let row = 3; row < 64; row += 7) {
    for (let column = 3; column < 64; column += 7) {
      const value = linear([(column + 0.5) / 32 - 1, 1 - (row + 0.5) / 32, 0]);
      const wanted = [0, 1, 2].map((channel) => 255 * toSrgb(clamp(value[channel] ?? value)));
      assertColor(picture.pixel(column, row), wanted, 2, `pixel ${column}, ${row}`);
    }
  }
}

/** What a point or spot light gives the pane. */
const lamp =
  ({ position, intensity, range = Infinity, direction, innerAngle, outerAngle }) =>
  (point) => {
    const way = subtract(position, point);
    const [inner, outer] = [innerAngle, outerAngle].map((angle) => Math.cos(radians(angle)));
    const cone = direction
      ? clamp((-dot(unit(way), unit(direction)) - outer) / (inner - outer))
      : 1;
    const falloff = clamp(1 - (length(way) / range) ** 4) / dot(way, way);
    return intensity * falloff * cone ** 2 * dot(unit(way), NORMAL);
  };

const BULB = { type: 'point', position: [0.3, -0.2, 0.5], intensity: 0.2 };
const LAMPS = {
  'a point light falls off with the square of the distance': BULB,
  'and fades out towards its range': { ...BULB, range: 1.2 },
  'a spot fades between its angles': {
    ...BULB,
    type: 'spot',
    direction: [-0.5, 0.2, -1],
    innerAngle: 20,
    outerAngle: 50,
  },
};
for (const [name, light] of Object.entries(LAMPS)) {
  test(`${name}, on either path`, async () => {
    for (const lightPath of ['forward', 'deferred']) {
      await viewer.set({ lightPath });
      assertShaded(await pictureOf(paneOf(MATT), [light]), lamp(light));
    }
  });
}

test('directional lights add up by their cosines, in colour, times the exposure', async () => {
  const suns = [
    { direction: [1, 0, -1], color: '#ff8000' },
    { direction: [0, -3, -4], color: [0, 0, 0.5] },
    { direction: [0, 0, -2], color: [0, 0.25, 0] },
    { direction: [0, 0, 1] },
  ].map((sun) => ({ type: 'directional', intensity: 2, ...sun }));
  await viewer.set({ exposure: 0.5 });
  const wanted = [Math.SQRT1_2, Math.SQRT1_2 * toLinear(128 / 255) + 0.25, 0.4];
  assertShaded(await pictureOf(paneOf(MATT), suns), () => wanted);
  assertColor((await pictureOf(paneOf('Ka 1 1 1\nKd 1 1 1'), [])).center, BLACK);
});

test('ambient light goes from the ground colour to the sky colour', async () => {
  const files = model(pane({ material: 'matt', normal: () => [0, 3, 4] }), { matt: MATT });
  const sky = { type: 'ambient', color: [1, 0, 0], groundColor: [0, 0, 1], intensity: 0.5 };
  assertShaded(await pictureOf(files, [sky]), () => [0.4, 0, 0.1]);
});

test('a light may be fixed to the camera, or carried by a model to survey coordinates', async () => {
  const position = subtract(BULB.position, facing().eye);
  assertShaded(await pictureOf(paneOf(MATT), [{ ...BULB, space: 'camera', position }]), lamp(BULB));

  const far = [612_345.678, 5_400_000.123, 321.5];
  await setLights([{ ...BULB, model: 0 }]);
  await viewer.run((it, position) => it.place(0, { position }), far);
  await viewer.setCamera(facing({ target: far }));
  assertShaded(await viewer.screenshot(), lamp(BULB));
});

test('keyLight turns the key light, and a preset takes over from a script', async () => {
  await viewer.set({ keyLight: '60 0' });
  assertShaded(await pictureOf(paneOf(MATT), [{ type: 'directional' }]), () => 0.5);
  await viewer.set({ keyLight: 'auto', lighting: 'headlight' });
  assertShaded(await viewer.screenshot(), () => 0.88);
});

test('a bad light is refused by name, and changes nothing', async () => {
  const before = await getLights();
  for (const [lights, message] of [
    [[{ type: 'laser' }], /"type" must be one of/],
    [[{ type: 'point', intensity: -1 }], /"intensity" must be a number/],
    [[{ type: 'point', colour: 'red' }], /no "colour"/],
    [[{ type: 'point', color: 'reddish' }], /"reddish" is not a CSS colour/],
    [[{ type: 'spot', direction: [0, 0, 0] }], /"direction" cannot be zero/],
    [[{ type: 'spot', outerAngle: 91 }], /from 0 to 90/],
    [Array(257).fill(BULB), /256 lights, not 257/],
    [BULB, /must be an array/],
  ])
    await assert.rejects(setLights(lights), message);
  assert.deepEqual(await getLights(), before);
});

test('with 256 lights both paths agree, at edges and through a clear pane too', async () => {
  const front = (material, center) => pane({ material, center, side: 0.7, slope: [0.4, 0.2] });
  const files = model(
    `usemtl shiny\n${terrain(12)}${front('metal', [-0.4, 0.3, 0.3])}${front('glass', [0.3, -0.3, 0.4])}`,
    {
      shiny: 'Kd 0.8 0.8 0.8\nKs 1 1 1\nNs 60',
      metal: 'Kd 1 0.8 0.5\nPm 0.7\nPr 0.4',
      glass: 'Kd 0.4 0.7 1\nd 0.5',
    },
  );
  const lights = Array.from({ length: 256 }, (_, i) => ({
    type: i % 3 ? 'point' : 'spot',
    position: [(i % 16) / 7.5 - 1, Math.floor(i / 16) / 7.5 - 1, 0.2 + (i % 5) / 8],
    color: `hsl(${i * 47} 90% 60%)`,
    intensity: 0.012,
    range: 0.4,
  }));
  await viewer.show(files, { ...facing(), eye: [0.7, -0.9, 2.2] });
  await setLights(lights);
  const pictures = [];
  for (const lightPath of ['forward', 'auto']) {
    await viewer.set({ lightPath });
    pictures.push(await viewer.screenshot({ width: 150, height: 100 }));
  }
  assert.ok(pictures[0].share(BLACK, 20) < 0.6, 'it is lit');
  assert.ok(pictures[0].difference(pictures[1], 3) <= 0.002);

  // Without the metal, and until the camera rests, edges are smoothed in another way.
  await viewer.run((it) => it.hide({ material: 'metal' }));
  const frames = [];
  for (const lightPath of ['forward', 'auto']) {
    await viewer.set({ lightPath });
    frames.push(await viewer.frame());
  }
  assert.ok(frames[0].difference(frames[1], 8) <= 0.05, `${frames[0].difference(frames[1], 8)}`);
});

/** Khronos's PBR Neutral. */
function toneMapped(color) {
  const least = Math.min(...color);
  const less = color.map((level) => level - (least < 0.08 ? least - 6.25 * least ** 2 : 0.04));
  const peak = Math.max(...less);
  if (peak < 0.76) return less;
  const top = 1 - 0.24 ** 2 / (peak - 0.52);
  const pale = 1 - 1 / (0.15 * (peak - top) + 1);
  return less.map((level) => ((level * top) / peak) * (1 - pale) + top * pale);
}

/** glTF's BRDF, under a directional light. */
const microfacets = (base, metallic, roughness, toLight) => (point) => {
  const toEye = unit(subtract(facing().eye, point));
  const half = unit(add(toLight, toEye));
  const [a2, lit, seen] = [roughness ** 4, toLight[2], toEye[2]];
  const distribution = a2 / (Math.PI * (half[2] ** 2 * (a2 - 1) + 1) ** 2);
  const root = (cosine) => Math.sqrt(a2 + (1 - a2) * cosine ** 2);
  const visibility = 0.5 / (lit * root(seen) + seen * root(lit));
  return toneMapped(
    base.map((level) => {
      const headOn = 0.04 * (1 - metallic) + level * metallic;
      const fresnel = headOn + (1 - headOn) * (1 - dot(half, toEye)) ** 5;
      return lit * (level * (1 - metallic) + Math.PI * fresnel * distribution * visibility);
    }),
  );
};

const grey = (level) => plainPng(Array(3).fill(255 * level));
for (const [statements, metallic, roughness] of [
  ['Pr 0.4', 0, 0.4],
  ['Pm 1', 1, 0.5],
  ['map_Pm m.png\nPr 0.75\nmap_Pr r.png', 0.6, 0.6],
]) {
  test(`${statements.replaceAll('\n', ', ')} is shaded as glTF has it`, async () => {
    const files = paneOf(`Kd 0.9 0.6 0.3\n${statements}`, {
      'm.png': grey(0.6),
      'r.png': grey(0.8),
    });
    const toLight = unit([0.3, 0.2, 1]);
    const picture = await pictureOf(files, [
      { type: 'directional', direction: scale(toLight, -1) },
    ]);
    assertShaded(picture, microfacets([0.9, 0.6, 0.3].map(toLinear), metallic, roughness, toLight));
  });
}

test('a normal map lights a pane as tilting it would, on mirrored UVs and with either green', async () => {
  const [x, y, z] = unit([0.4, -0.3, 1]);
  const sun = [{ type: 'directional', direction: [-0.6, 0.5, -0.6] }];
  const tilted = model(pane({ material: 'matt', slope: [-x / z, -y / z] }), { matt: MATT });
  const wanted = (await pictureOf(tilted, sun)).center;
  const mapped = (tilt, mirror = (obj) => obj) =>
    model(
      mirror(pane({ material: 'matt' })),
      { matt: `${MATT}\nnorm n.png` },
      { 'n.png': plainPng(tilt.map((value) => Math.round(127.5 * (value + 1)))) },
    );
  const mirrorU = (obj) => obj.replace(/^vt (\d)/gm, (_, u) => `vt ${1 - u}`);
  const mirrorV = (obj) => obj.replace(/^(vt \d) (\d)/gm, (_, start, v) => `${start} ${1 - v}`);

  assertColor((await pictureOf(mapped([x, y, z]))).center, wanted, 1);
  assertColor((await pictureOf(mapped([-x, y, z], mirrorU))).center, wanted, 1);
  assertColor((await pictureOf(mapped([x, -y, z], mirrorV))).center, wanted, 1);
  await viewer.set({ normalMapGreen: 'down' });
  assertColor((await pictureOf(mapped([x, -y, z]))).center, wanted, 1);
});

test('vertex colours multiply a texture, average with it, or are off', async () => {
  const [vertex, texel, alpha] = [[1, 0.2, 0.6], [0.4, 0.8, 0.6], 0.6];
  const skin = png(() => scale([...texel, alpha], 255));
  await viewer.show(
    model(
      pane({ material: 'skin', color: vertex }),
      { skin: 'map_Kd skin.png' },
      { 'skin.png': skin },
    ),
    facing(),
  );
  const joins = { multiply: (a, b) => a * b, average: (a, b) => (a + b) / 2, off: (_, b) => b };
  for (const [vertexColors, join] of Object.entries(joins)) {
    await viewer.set({ vertexColors, display: 'unlit' });
    const wanted = vertex.map((level, i) => toSrgb(join(toLinear(level), toLinear(texel[i]))));
    const { center } = await viewer.screenshot({ width: 8, height: 8, transparent: true });
    assertColor(center, scale([...wanted, alpha], 255), 2, vertexColors);
  }
});
