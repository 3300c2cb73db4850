// Checks all of a glTF's JSON that is used, so that no later step meets a wrong type, a reference
// that leads nowhere, or a node tree that is none.
import { LIMITS } from '../limits.js';
import { countText, damaged, Fault, GLTF_LIMITS, tidy } from './faults.js';

/** @import { GLTF } from '@gltf-transform/core' */
/** @import { Json } from './types.js' */
/** @typedef {((value: any, json: any) => void) & { isRequired?: boolean }} Check */

/** Gathers its path on the way out, so that sound files pay nothing for it. */
class Mismatch extends Error {
  path = '';
}

/** @param {Check} check @param {any} value @param {any} json @param {string | number} key */
function descend(check, value, json, key) {
  try {
    check(value, json);
  } catch (error) {
    if (error instanceof Mismatch)
      error.path = (typeof key === 'number' ? `[${key}]` : `.${tidy(key)}`) + error.path;
    throw error;
  }
}

/** @type {(wanted: string, holds: (value: any, json: any) => boolean) => Check} */
const is = (wanted, holds) => (value, json) => {
  if (!holds(value, json))
    throw new Mismatch(value === undefined ? 'is missing' : `is not ${wanted}`);
};

const isWhole = (/** @type {any} */ value) => Number.isSafeInteger(value) && value >= 0;
const whole = is('a whole number', isWhole);
const number = is('a number', Number.isFinite);
const text = is('text', (value) => typeof value === 'string');
const flag = is('true or false', (value) => typeof value === 'boolean');
const anyObject = is(
  'an object',
  (value) => value && Object.getPrototypeOf(value) === Object.prototype,
);
const anyList = is('a list', Array.isArray);

/** @type {(...values: unknown[]) => Check} */
const oneOf = (...values) => is(`one of ${values.join(', ')}`, (value) => values.includes(value));

/** @type {(count: number) => Check} */
const numbers = (count) =>
  is(
    `${count} numbers`,
    (value) => Array.isArray(value) && value.length === count && value.every(Number.isFinite),
  );

/** @type {(name: string, listIn?: (json: any) => any) => Check} */
const indexOf = (name, listIn = (json) => json[name]) =>
  is(
    `the index of one of the ${name}`,
    (value, json) => isWhole(value) && value < listIn(json)?.length,
  );

/** @type {(check: Check) => Check} */
const required = (check) => Object.assign(check.bind(null), { isRequired: true });

/** @type {(check: Check) => Check} */
const listOf = (check) => (list, json) => {
  anyList(list, json);
  for (let i = 0; i < list.length; i++) descend(check, list[i], json, i);
};

/** @type {(check: Check) => Check} */
const mapOf = (check) => (map, json) => {
  anyObject(map, json);
  for (const key in map) descend(check, map[key], json, key);
};

/** Any object may have a name and extensions. @param {Record<string, Check>} fields @returns {Check} */
function object(fields) {
  /** @type {[string, Check][]} */
  const checks = Object.entries({ name: text, extensions: anyObject, ...fields });
  return (value, json) => {
    anyObject(value, json);
    for (const [key, check] of checks) {
      if (value[key] === null) delete value[key]; // Some exporters write that for "absent".
      if (value[key] !== undefined || check.isRequired) descend(check, value[key], json, key);
    }
  };
}

/** @type {(fields: Record<string, Check>) => Check} */
const objects = (fields) => listOf(object(fields));

const [accessor, view, node, image] = ['accessors', 'bufferViews', 'nodes', 'images'].map((name) =>
  indexOf(name),
);
const componentType = required(oneOf(5120, 5121, 5122, 5123, 5125, 5126, 5130));
const bufferRange = {
  buffer: required(indexOf('buffers')),
  byteOffset: whole,
  byteLength: required(whole),
};
const meshopt = object({
  ...bufferRange,
  byteStride: required(whole),
  count: required(whole),
  mode: required(oneOf('ATTRIBUTES', 'TRIANGLES', 'INDICES')),
  filter: oneOf('NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'),
});
const map = object({
  index: required(indexOf('textures')),
  texCoord: whole,
  scale: number,
  strength: number,
  extensions: object({
    KHR_texture_transform: object({
      offset: numbers(2),
      rotation: number,
      scale: numbers(2),
      texCoord: whole,
    }),
  }),
});
const imageSource = object({ source: required(image) });

const ROOT = object({
  extensionsUsed: listOf(text),
  extensionsRequired: listOf(text),
  buffers: objects({ uri: text }),
  bufferViews: objects({
    ...bufferRange,
    byteStride: whole,
    extensions: object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
  }),
  accessors: objects({
    bufferView: view,
    byteOffset: whole,
    componentType,
    normalized: flag,
    count: required(whole),
    type: required(oneOf('SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4')),
    sparse: object({
      count: required(whole),
      indices: required(object({ bufferView: required(view), byteOffset: whole, componentType })),
      values: required(object({ bufferView: required(view), byteOffset: whole })),
    }),
  }),
  images: objects({ uri: text, bufferView: view }),
  samplers: objects({}),
  textures: objects({
    source: image,
    sampler: indexOf('samplers'),
    extensions: object({ EXT_texture_webp: imageSource, EXT_texture_avif: imageSource }),
  }),
  materials: objects({
    alphaMode: oneOf('OPAQUE', 'MASK', 'BLEND'),
    alphaCutoff: number,
    doubleSided: flag,
    emissiveFactor: numbers(3),
    emissiveTexture: map,
    normalTexture: map,
    occlusionTexture: map,
    pbrMetallicRoughness: object({
      baseColorFactor: numbers(4),
      baseColorTexture: map,
      metallicFactor: number,
      roughnessFactor: number,
      metallicRoughnessTexture: map,
    }),
    extensions: object({
      KHR_materials_emissive_strength: object({ emissiveStrength: number }),
      KHR_materials_transmission: object({ transmissionFactor: number, transmissionTexture: map }),
      KHR_materials_pbrSpecularGlossiness: object({
        diffuseFactor: numbers(4),
        diffuseTexture: map,
        specularFactor: numbers(3),
        glossinessFactor: number,
        specularGlossinessTexture: map,
      }),
    }),
  }),
  meshes: objects({
    weights: listOf(number),
    primitives: required(
      objects({
        attributes: required(mapOf(accessor)),
        indices: accessor,
        material: indexOf('materials'),
        mode: oneOf(0, 1, 2, 3, 4, 5, 6),
        targets: listOf(mapOf(accessor)),
        extensions: object({
          KHR_draco_mesh_compression: object({
            bufferView: required(view),
            attributes: required(mapOf(whole)),
          }),
        }),
      }),
    ),
  }),
  skins: objects({ inverseBindMatrices: accessor, joints: required(listOf(node)) }),
  extensions: object({
    KHR_lights_punctual: object({
      lights: objects({
        type: required(oneOf('directional', 'point', 'spot')),
        color: numbers(3),
        intensity: number,
        range: number,
        spot: object({ innerConeAngle: number, outerConeAngle: number }),
      }),
    }),
  }),
  nodes: objects({
    children: listOf(node),
    mesh: indexOf('meshes'),
    skin: indexOf('skins'),
    matrix: numbers(16),
    translation: numbers(3),
    rotation: numbers(4),
    scale: numbers(3),
    weights: listOf(number),
    extensions: object({
      EXT_mesh_gpu_instancing: object({ attributes: required(mapOf(accessor)) }),
      KHR_node_visibility: object({ visible: flag }),
      KHR_lights_punctual: object({
        light: required(indexOf('lights', (json) => json.extensions?.KHR_lights_punctual?.lights)),
      }),
    }),
  }),
  scenes: objects({ nodes: listOf(node) }),
  scene: indexOf('scenes'),
  animations: anyList,
});

const LISTS = ['accessors', 'animations', 'images', 'materials', 'meshes', 'nodes', 'scenes'];

/** @param {Json} json */
function checkCounts({ images, materials, nodes }) {
  if (materials.length > LIMITS.materials) throw new Fault('too-many-materials');
  if (images.length > GLTF_LIMITS.images)
    throw new Fault('too-large', `${countText(GLTF_LIMITS.images)} images`);
  if (nodes.length > GLTF_LIMITS.nodes)
    throw new Fault('too-large', `${countText(GLTF_LIMITS.nodes)} nodes`);
}

/** @param {GLTF.INode[]} nodes */
function checkTree(nodes) {
  const adopted = new Set();
  for (const { children = [] } of nodes) {
    for (const child of children) {
      if (adopted.has(child)) throw damaged(`nodes[${child}] has two parents`);
      adopted.add(child);
    }
  }
  // What cannot be reached from a root is on a cycle, or hangs from one.
  const reached = new Set([...nodes.keys()].filter((index) => !adopted.has(index)));
  for (const index of reached) for (const child of nodes[index].children ?? []) reached.add(child);
  const lost = nodes.findIndex((_, index) => !reached.has(index));
  if (lost >= 0) throw damaged(`the ancestors of nodes[${lost}] form a cycle`);
}

/** @param {any} json @returns {Json} */
export function checkJson(json) {
  try {
    ROOT(json, json);
  } catch (error) {
    throw error instanceof Mismatch ? damaged(`${error.path.slice(1)} ${error.message}`) : error;
  }
  for (const name of LISTS) json[name] ??= [];
  checkCounts(json);
  checkTree(json.nodes);
  return json;
}
