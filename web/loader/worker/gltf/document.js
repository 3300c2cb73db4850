// Has glTF-Transform read the materials, textures and lights, with their extensions. Nodes, meshes
// and accessors are used as the JSON has them: the library's graph takes seconds over a CAD
// assembly, and it would copy every accessor in this one thread.
import { Logger, WebIO } from '@gltf-transform/core';
import {
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';

/** @import { GLTF } from '@gltf-transform/core' */
/** @import { Light } from '@gltf-transform/extensions' */

const EXTENSIONS = [
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRTextureTransform,
];
const NAMES = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);

/** Transmission is only hinted at, so it is still named as unsupported. */
const SUPPORTED = new Set([
  ...NAMES.filter((name) => name !== KHRMaterialsTransmission.EXTENSION_NAME),
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'KHR_accessor_float64',
  'KHR_draco_mesh_compression',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

/** @param {string[]} names Of extensions. */
export const unsupported = (names = []) =>
  [...new Set(names)].filter((name) => !SUPPORTED.has(name));

const io = new WebIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(EXTENSIONS);

/** Each list is in the JSON's order. @param {GLTF.IGLTF} json Checked. */
export async function readDocument({
  extensions,
  images = [],
  samplers,
  textures = [],
  materials,
}) {
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: NAMES,
    extensions,
    // The library cannot read a texture without an image, so one more stands for "none".
    images: [...images, null].map(() => ({ uri: 'elsewhere' })),
    textures: textures.map((texture) => ({ source: images.length, ...texture })),
    samplers,
    materials,
    nodes: [],
  };
  const document = await io.readJSON({ json, resources: { elsewhere: new Uint8Array() } });
  const defaultMaterial = document.createMaterial();
  const root = document.getRoot();
  return {
    materials: root.listMaterials().slice(0, -1),
    defaultMaterial,
    /** The index of the image of each texture that has one. */
    images: new Map(
      root
        .listTextures()
        .slice(0, -1)
        .map((texture, index) => [texture, index]),
    ),
    lights: /** @type {Light[]} */ (document.createExtension(KHRLightsPunctual).listProperties()),
  };
}

/** @typedef {Awaited<ReturnType<typeof readDocument>>} Document */
