// A pillared hall with 200 lamps. It is a GLB, which can carry its own lights.
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { lathe } from './obj-file.js';
import { rainbow } from './palette.js';

/** @import { Material, Mesh, vec3 } from '@gltf-transform/core' */
/** @import { Point } from './obj-file.js' */

const [LAMP_ROWS, HUES] = [25, 25];
const [HALF_WIDTH, HALF_LENGTH, HEIGHT] = [8, 20, 6];
const [INTENSITY, RANGE] = [2.2, 4.5];
// prettier-ignore
const PILLAR = [
  [0.62, 0], [0.62, 0.2], [0.5, 0.2], [0.52, 0.3], [0.4, 0.42], [0.4, 0.5], [0.36, 4.6], [0.42, 4.66],
  [0.37, 4.75], [0.46, 5.2], [0.8, 5.65], [1.4, HEIGHT],
];
const BULB = [0, 1, 2, 3, 4, 5, 6].map((i) => [
  0.07 * Math.sin((i * Math.PI) / 6),
  -0.07 * Math.cos((i * Math.PI) / 6),
]);

/** A horizontal rectangle that faces the hall. @param {number} y */
function slab(y) {
  const [x, z] = [HALF_WIDTH, HALF_LENGTH];
  // prettier-ignore
  const corners = [[-x, y, z], [x, y, z], [x, y, -z], [-x, y, -z]];
  return y ? corners.reverse() : corners;
}

/** Those at the sides and the far end, facing in. */
function walls() {
  const floor = slab(0);
  const raised = (/** @type {Point} */ [x, , z]) => [x, HEIGHT, z];
  return [1, 2, 3].map((i) => {
    const [from, to] = [floor[(i + 1) % 4], floor[i]];
    return [from, to, raised(to), raised(from)];
  });
}

/** Smooth round Y, and faceted along it. @param {Point[]} quad @param {Point} corner */
function roundNormal([low, , , high], [x, , z]) {
  const rise = high[1] - low[1];
  const spread = Math.hypot(high[0], high[2]) - Math.hypot(low[0], low[2]);
  const out = rise / (Math.hypot(x, z) || 1);
  const normal = [x * out, -spread, z * out];
  return normal.map((each) => each / Math.hypot(...normal));
}

export async function hall() {
  const gltf = new Document();
  const [buffer, scene] = [gltf.createBuffer(), gltf.createScene()];
  gltf.getRoot().setDefaultScene(scene);
  const lights = gltf.createExtension(KHRLightsPunctual);

  const vectors = (/** @type {Point[]} */ points) =>
    gltf.createAccessor('', buffer).setType('VEC3').setArray(Float32Array.from(points.flat()));
  /** Gives what makes a mesh of them. @param {Point[][]} quads */
  function shape(quads, isRound = false) {
    const corners = quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
    const primitive = gltf
      .createPrimitive()
      .setIndices(gltf.createAccessor('', buffer).setArray(Uint16Array.from(corners)))
      .setAttribute('POSITION', vectors(quads.flat()));
    if (isRound) {
      const normals = quads.flatMap((quad) => quad.map((corner) => roundNormal(quad, corner)));
      primitive.setAttribute('NORMAL', vectors(normals));
    }
    return (/** @type {Material} */ material) =>
      gltf.createMesh().addPrimitive(primitive.clone().setMaterial(material));
  }
  /** @type {(name: string, grey: number, roughness: number) => Material} */
  const paint = (name, grey, roughness) =>
    gltf
      .createMaterial(name)
      .setBaseColorFactor([grey, grey, grey, 1])
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness);
  const group = (/** @type {string} */ name) => {
    const parent = gltf.createNode(name);
    scene.addChild(parent);
    return (/** @type {string} */ own, /** @type {Mesh} */ mesh, place = [0, 0, 0]) => {
      const node = gltf
        .createNode(own)
        .setMesh(mesh)
        .setTranslation(/** @type {vec3} */ (place));
      parent.addChild(node);
      return node;
    };
  };

  const [addToShell, addPillar, addLamp] = ['shell', 'pillars', 'lamps'].map(group);
  const stone = paint('stone', 0.6, 0.6);
  addToShell('floor', shape([slab(0)])(paint('polished stone', 0.3, 0.3)));
  addToShell('walls', shape([slab(HEIGHT), ...walls()])(stone));
  const pillar = shape(lathe(PILLAR, 24), true)(stone);
  for (let z = -HALF_LENGTH + 2; z < HALF_LENGTH; z += 4)
    for (const x of [-3.4, 3.4]) addPillar('pillar', pillar, [x, 0, z]);

  const bulbOf = shape(lathe(BULB, 10));
  const kinds = Array.from({ length: HUES }, (_, hue) => {
    const color = /** @type {vec3} */ (rainbow(hue / HUES, 0.2).map((level) => level ** 2.2));
    const glow = /** @type {vec3} */ (color.map((level) => 0.35 + 0.65 * level));
    const light = lights.createLight().setType('point').setColor(color);
    return {
      bulb: bulbOf(paint(`lamp ${hue + 1}`, 0, 1).setEmissiveFactor(glow)),
      light: light.setIntensity(INTENSITY).setRange(RANGE),
    };
  });
  // Across the hall: an arch over the nave, and lamps low down in the aisles.
  // prettier-ignore
  const arch = [[6.8, 4.4], [6.2, 0.7], [2.2, 0.6], [1.7, 4.7]];
  for (let row = 0; row < LAMP_ROWS; row++) {
    const z = (row + 0.5 - LAMP_ROWS / 2) * ((2 * HALF_LENGTH) / LAMP_ROWS);
    arch.forEach(([x, y], place) => {
      for (const side of [-1, 1]) {
        const { bulb, light } = kinds[(2 * row + place + (side + 1) * 2) % HUES];
        const sway = 0.25 * Math.sin(row * 1.3 + place);
        addLamp('lamp', bulb, [side * x, y + sway, z]).setExtension(lights.extensionName, light);
      }
    });
  }
  return {
    'hall.glb': await new NodeIO().registerExtensions([KHRLightsPunctual]).writeBinary(gltf),
  };
}
