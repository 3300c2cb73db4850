import { random } from './random.js';

export const MTL_FILE = 'model.mtl';
export const MATERIAL_LIBRARY = `mtllib ${MTL_FILE}`;

/** @param {number} material */
export const materialName = (material) => `material_${material}`;

/** @param {number} material */
export const textureFile = (material) => `texture_${material}.jpg`;

/**
 * @param {number} count
 * @param {boolean} textured
 */
export function mtlText(count, textured) {
  return Array.from({ length: count }, (_, material) => {
    const color = [0, 1, 2].map((channel) => (0.25 + 0.65 * random(material, channel)).toFixed(4));
    const surface = textured
      ? ['Kd 1 1 1', `map_Kd ${textureFile(material)}`]
      : [`Kd ${color.join(' ')}`];
    const lines = [`newmtl ${materialName(material)}`, ...surface, 'Ks 0.2 0.2 0.2', 'Ns 60'];
    return `${lines.join('\n')}\n`;
  }).join('\n');
}
