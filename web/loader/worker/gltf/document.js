// Has glTF-Transform read the JSON. It is given no bytes: it would copy every accessor in this one
// thread, where helpers can each read their share straight from the file.
import { Logger, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';

/** @import { GLTF, Property } from '@gltf-transform/core' */

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRNodeVisibility,
  KHRTextureTransform,
];
const NAMES = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);

/** Transmission is only hinted at, so it is still named as unsupported. */
const SUPPORTED = new Set([
  ...NAMES.filter((name) => name !== KHRMaterialsTransmission.EXTENSION_NAME),
  'EXT_meshopt_compression',
  'KHR_accessor_float64',
  'KHR_draco_mesh_compression',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

/** @param {string[]} names Of extensions. */
export const unsupported = (names = []) =>
  [...new Set(names)].filter((name) => !SUPPORTED.has(name));

const io = new WebIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(EXTENSIONS);

/** The library reads an absent image as a fault, so one more stands for all of those. @param {GLTF.IGLTF} json */
function withoutData(json) {
  const { accessors = [], images = [], textures = [], meshes = [], nodes = [] } = json;
  return {
    asset: { version: '2.0' },
    extensionsUsed: NAMES,
    extensions: json.extensions,
    accessors: accessors.map(({ type }) => ({ type, componentType: 5121, count: 0 })),
    images: [...images, null].map(() => ({ uri: 'none' })),
    samplers: json.samplers,
    textures: textures.map((texture) => ({ source: images.length, ...texture })),
    materials: json.materials,
    meshes: meshes.map((mesh) => ({ ...mesh, extras: undefined })),
    skins: json.skins,
    nodes: nodes.map((node) => ({ ...node, camera: undefined })),
  };
}

/** A document, whose properties can be traced back to the JSON. */
export class Asset {
  /** @type {Map<Property, number>} */
  #indices = new Map();

  /** @param {GLTF.IGLTF} json Checked. */
  static async read(json) {
    const document = await io.readJSON({
      json: /** @type {GLTF.IGLTF} */ (withoutData(json)),
      resources: { none: new Uint8Array() },
    });
    return new Asset(json, document.getRoot());
  }

  /** @param {GLTF.IGLTF} json @param {import('@gltf-transform/core').Root} root */
  constructor(json, root) {
    this.json = json;
    this.root = root;
    const meshes = root.listMeshes();
    const lists = [
      root.listAccessors(),
      root.listTextures(),
      root.listMaterials(),
      root.listNodes(),
      meshes,
    ];
    for (const list of [...lists, ...meshes.map((mesh) => mesh.listPrimitives())])
      list.forEach((property, index) => this.#indices.set(property, index));
  }

  /** Its place in its list in the JSON. A texture's is among the images. @param {Property} property */
  indexOf(property) {
    return /** @type {number} */ (this.#indices.get(property));
  }
}
