import { test } from 'node:test';
import { plainPng, png } from '../support/browser-images.js';
import { assertLit, toLinear } from '../support/browser-lighting.js';
import { facing, pane, paneOf } from '../support/browser-models.js';
import { assertColor } from '../support/browser-pictures.js';
import { cross, radians, scale, unit } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

let viewer;
shareViewer(useBrowser(), { background: 'black' }, (it) => (viewer = it));

async function pictureOf(files, camera = facing()) {
  await viewer.show(files, camera);
  return viewer.screenshot();
}

test('the default material follows Blinn-Phong', async () => {
  assertLit(await pictureOf({ 'a.obj': pane() }));
});

test('so does its highlight', async () => {
  const normal = [-0.2, 0.25, 1];
  assertLit(await pictureOf({ 'a.obj': pane({ normal: () => normal }) }), { normal });
});

test('normals are interpolated, and lit pixel by pixel', async () => {
  const normal = (x, y) => [0.5 * x, 0.5 * y, 1];
  assertLit(await pictureOf({ 'a.obj': pane({ normal }) }), { normal });
});

test('an orthographic camera sees all highlights from one direction', async () => {
  const picture = await pictureOf({ 'a.obj': pane() }, facing({ projection: 'orthographic' }));
  assertLit(picture, { isOrthographic: true });
});

test('the lights follow the camera, and light the back of a face like its front', async () => {
  assertLit(await pictureOf({ 'a.obj': pane() }, facing({ fromBehind: true })));
});

test('the colours of an MTL file are sRGB', async () => {
  const files = paneOf('Ka 0.3 0.2 0.1\nKd 0.8 0.5 0.2\nKs 0.4 0.6 0.9\nKe 0 0.3 0.2\nNs 20');
  assertLit(await pictureOf(files), {
    ambient: [0.3, 0.2, 0.1].map(toLinear),
    diffuse: [0.8, 0.5, 0.2].map(toLinear),
    specular: [0.4, 0.6, 0.9].map(toLinear),
    emissive: [0, 0.3, 0.2].map(toLinear),
    shininess: 20,
  });
});

test('illum 0 is unlit, and illum 1 has no highlight', async () => {
  assertColor((await pictureOf(paneOf('Kd 0.2 0.4 0.6\nillum 0'))).center, [51, 102, 153], 1);
  assertLit(await pictureOf(paneOf('Ks 1 1 1\nillum 1')), { specular: 0 });
});

/** Scales, then turns about X, Y and Z. */
function transformed(vector, { scale: factors = [1, 1, 1], rotation = [0, 0, 0] }) {
  const result = vector.map((value, axis) => value * factors[axis]);
  rotation.map(radians).forEach((angle, axis) => {
    const [a, b, cos, sin] = [(axis + 1) % 3, (axis + 2) % 3, Math.cos(angle), Math.sin(angle)];
    [result[a], result[b]] = [cos * result[a] - sin * result[b], sin * result[a] + cos * result[b]];
  });
  return result;
}

const PLACEMENTS = {
  stretched: { scale: [3, 1, 0.5] },
  rotated: { rotation: [20, -15, 70] },
  mirrored: { scale: [-1, 1, 1] },
  'stretched, rotated and mirrored': {
    position: [0.1, 0.2, -0.3],
    rotation: [-10, 20, 130],
    scale: [2, -1, 0.7],
  },
};
for (const [name, placement] of Object.entries(PLACEMENTS)) {
  test(`a model that is ${name} is lit by its true normal, and keeps its front`, async () => {
    const slope = [0.4, -0.3];
    await viewer.set({ cullBackFaces: true });
    await viewer.show({ 'a.obj': pane({ side: 6, slope }) }, facing());
    await viewer.run((element, placement) => element.place(0, placement), placement);
    const [across, up] = [
      [1, 0, slope[0]],
      [0, 1, slope[1]],
    ].map((edge) => transformed(edge, placement));
    const normal = cross(across, up);
    assertLit(await viewer.screenshot(), { normal: scale(normal, Math.sign(normal[2])) });
  });
}

const TINT = [200, 120, 60];
const LINEAR_TINT = TINT.map((level) => toLinear(level / 255));
const TILT = unit([-0.4, 0.3, 1]);
const tint = plainPng(TINT);
const tilt = plainPng(TILT.map((value) => Math.round(127.5 * (value + 1))));
const risingRight = png((x) => [x, x, x], 256);
const risingUp = png((_, y) => Array(3).fill(255 - y), 256);

/** What each is, its statements, its image, and how a pane of it is lit. */
const MAPS = [
  ['map_Kd', 'map_Kd', tint, { diffuse: LINEAR_TINT, specular: 0 }],
  [
    'map_Ka',
    'Kd 0.2 0.2 0.2\nmap_Ka',
    tint,
    { diffuse: toLinear(0.2), ambient: 0, emissive: scale(LINEAR_TINT, 0.1), specular: 0 },
  ],
  ['map_Ks', 'map_Ks', tint, { specular: LINEAR_TINT }],
  ['map_Ke', 'map_Ke', tint, { emissive: LINEAR_TINT, specular: 0 }],
  ['map_Ns', 'Ks 1 1 1\nNs 80\nmap_Ns', plainPng([51, 51, 51]), { specular: 1, shininess: 16 }],
  ['norm', 'norm', tilt, { normal: TILT, specular: 0 }],
  ['a normal map named as bump', 'map_bump', tilt, { normal: TILT, specular: 0 }],
  ['norm with -bm', 'norm -bm 0.5', tilt, { normal: [-0.2, 0.15, 1], specular: 0 }],
  ['bump with -bm, along u', 'bump -bm 100', risingRight, { normal: [-1, 0, 1], specular: 0 }],
  ['bump with -bm, along v', 'bump -bm 40', risingUp, { normal: [0, -0.4, 1], specular: 0 }],
];
for (const [name, statements, image, lit] of MAPS) {
  test(`${name} lights a pane as it should`, async () => {
    assertLit(await pictureOf(paneOf(`${statements} map.png`, { 'map.png': image })), lit);
  });
}
