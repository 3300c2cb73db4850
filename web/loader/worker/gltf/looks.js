// What a glTF material comes to in Plinth's terms. Colours here are linear.

/** @import { Material, Texture, TextureInfo } from '@gltf-transform/core' */
/** @import { EmissiveStrength, PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions' */
/** @typedef {{ name: string, role: number, texture: Texture, uvSet: number, values: object }} MapUse */

/** As in pl_map_role, pl_channel, pl_wrap and pl_alpha_mode of src/core/material.h. */
const ROLES = {
  'base colour': 0,
  emissive: 3,
  normal: 7,
  metallic: 8,
  roughness: 9,
  occlusion: 10,
};
const [RED, GREEN, BLUE, ALPHA] = [1, 2, 3, 4];
/** @type {Record<number, number>} */
const WRAPS = { 33071: 1, 33648: 2 };
export const ALPHA_MODES = { OPAQUE: 1, MASK: 2, BLEND: 3 };

const NEAREST = 9728;
const DIELECTRIC_SPECULAR = 0.04;
/** Glass is drawn as blended, and this much of it stays to be seen. */
const GLASS_OPACITY = 0.25;

/** @param {keyof typeof ROLES} name @param {Texture | null} texture @param {TextureInfo | null} info @returns {MapUse[]} */
function mapOf(name, texture, info, more = {}) {
  if (!texture || !info) return [];
  const transform = /** @type {Transform | null} */ (info.getExtension('KHR_texture_transform'));
  const [u, v] = transform?.getOffset() ?? [0, 0];
  const [scale, rotation] = [transform?.getScale() ?? [1, 1], transform?.getRotation() ?? 0];
  const values = {
    scale: Float32Array.from(scale),
    rotation,
    // glTF scales and turns about the image's top left corner, and we about its bottom left.
    offset: Float32Array.of(
      u + Math.sin(rotation) * scale[1],
      1 - v - Math.cos(rotation) * scale[1],
    ),
    wrapS: WRAPS[info.getWrapS()] ?? 0,
    wrapT: WRAPS[info.getWrapT()] ?? 0,
    nearest: info.getMagFilter() === NEAREST,
    ...{ channel: 0, base: 0, gain: 1, strength: 1 },
    ...more,
  };
  return [
    {
      name,
      role: ROLES[name],
      texture,
      uvSet: transform?.getTexCoord() ?? info.getTexCoord(),
      values,
    },
  ];
}

/** @param {Material} material */
function metallicRoughness(material) {
  const [texture, info] = [
    material.getMetallicRoughnessTexture(),
    material.getMetallicRoughnessTextureInfo(),
  ];
  return {
    color: [...material.getBaseColorFactor()],
    metallic: material.getMetallicFactor(),
    roughness: material.getRoughnessFactor(),
    colorMaps: mapOf(
      'base colour',
      material.getBaseColorTexture(),
      material.getBaseColorTextureInfo(),
    ),
    otherMaps: [
      ...mapOf('metallic', texture, info, { channel: BLUE }),
      ...mapOf('roughness', texture, info, { channel: GREEN }),
    ],
  };
}

/**
 * The metalness at which one base colour gives both colours: with d for a dielectric's specular,
 * diffuse = base (1 - d) (1 - m) and specular = d (1 - m) + base m, which is a quadratic in m.
 * @param {number} diffuse @param {number} specular
 */
function metalnessOf(diffuse, specular) {
  const d = DIELECTRIC_SPECULAR;
  if (specular <= d) return 0;
  const b = (diffuse * (1 - specular)) / (1 - d) + specular - 2 * d;
  return Math.min((Math.sqrt(b * b + 4 * d * (specular - d)) - b) / (2 * d), 1);
}

/** @param {PBRSpecularGlossiness} material */
function specularGlossiness(material) {
  const [diffuse, specular] = [material.getDiffuseFactor(), material.getSpecularFactor()];
  const [colorTexture, texture] = [
    material.getDiffuseTexture(),
    material.getSpecularGlossinessTexture(),
  ];
  const gloss = material.getGlossinessFactor();
  // Under a map the factors say nothing of the colours, and most things are no metal.
  const metallic =
    colorTexture || texture
      ? 0
      : metalnessOf(Math.max(...diffuse.slice(0, 3)), Math.max(...specular));
  return {
    color: diffuse.map((level, i) =>
      i < 3 ? level + (specular[i] - level) * metallic ** 2 : level,
    ),
    metallic,
    roughness: texture ? 1 : 1 - gloss,
    colorMaps: mapOf('base colour', colorTexture, material.getDiffuseTextureInfo()),
    otherMaps: mapOf('roughness', texture, material.getSpecularGlossinessTextureInfo(), {
      channel: ALPHA,
      base: 1,
      gain: -gloss,
    }),
  };
}

/**
 * The request for pl_gltf_material, and the maps, the one that matters most first.
 * @param {Material} material
 */
export function lookOf(material) {
  /** @type {(name: string) => any} */
  const extension = (name) => material.getExtension(`KHR_materials_${name}`);
  /** @type {[PBRSpecularGlossiness?, EmissiveStrength?, Transmission?]} */
  const [glossy, glow, glass] = [
    extension('pbrSpecularGlossiness'),
    extension('emissive_strength'),
    extension('transmission'),
  ];
  const unlit = Boolean(extension('unlit'));
  const { color, colorMaps, otherMaps, ...factors } = glossy
    ? specularGlossiness(glossy)
    : metallicRoughness(material);

  let alphaMode = material.getAlphaMode();
  if (alphaMode === 'OPAQUE') color[3] = 1;
  const clearness = glass?.getTransmissionTexture() ? 0 : (glass?.getTransmissionFactor() ?? 0);
  if (clearness > 0 && factors.metallic < 1 && alphaMode !== 'MASK') {
    color[3] *= 1 - clearness * (1 - factors.metallic) * (1 - GLASS_OPACITY);
    alphaMode = 'BLEND';
  }
  const strength = unlit ? 0 : (glow?.getEmissiveStrength() ?? 1);
  const litMaps = [
    ...mapOf('emissive', material.getEmissiveTexture(), material.getEmissiveTextureInfo()),
    ...mapOf('normal', material.getNormalTexture(), material.getNormalTextureInfo(), {
      strength: material.getNormalScale(),
    }),
    ...otherMaps,
    ...mapOf('occlusion', material.getOcclusionTexture(), material.getOcclusionTextureInfo(), {
      channel: RED,
      strength: material.getOcclusionStrength(),
    }),
  ];
  return {
    values: {
      ...factors,
      color: Float32Array.from(color),
      emissive: Float32Array.from(material.getEmissiveFactor(), (level) => level * strength),
      alphaMode: ALPHA_MODES[alphaMode],
      alphaCutoff: material.getAlphaCutoff(),
      doubleSided: material.getDoubleSided(),
      unlit,
    },
    maps: unlit ? colorMaps : [...colorMaps, ...litMaps],
    hasSpecularMap: Boolean(glossy?.getSpecularGlossinessTexture()),
  };
}
