// Blinn-Phong, worked out apart from the shaders.
import { assertColor } from './browser-pictures.js';
import { add, dot, radians, scale, unit } from './browser-vectors.js';

/** Fixed to the camera, as in src/render/view.h. */
const LIGHTS = [
  { direction: [-0.48, 0.6, 0.64], intensity: 0.68 },
  { direction: [0.8, 0, 0.6], intensity: 0.2 },
];
const [SKY, GROUND] = [0.26, 0.078];
const TOLERANCE_LEVELS = 3;
const SAMPLES = [0.2, 0.35, 0.5, 0.65, 0.8];

export const toLinear = (srgb) =>
  srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4;
export const toSrgb = (linear) =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;

/** In linear light. Each is a number, or one for each channel. */
const DEFAULT_SURFACE = {
  ambient: 0.1,
  diffuse: toLinear(0.72),
  specular: 0.5,
  emissive: 0,
  shininess: 32,
};

function blinnPhong(surface, normal, toEye) {
  return [0, 1, 2].map((channel) => {
    const value = (name) => {
      const given = surface[name] ?? DEFAULT_SURFACE[name];
      return given[channel] ?? given;
    };
    const around = GROUND + ((SKY - GROUND) * (1 + normal[1])) / 2;
    let sum = (value('ambient') + around) * value('diffuse') + value('emissive');
    for (const { direction, intensity } of LIGHTS) {
      if (dot(normal, direction) <= 0) continue;
      const highlight = Math.max(dot(normal, unit(add(direction, toEye))), 0) ** value('shininess');
      sum +=
        intensity * (value('diffuse') * dot(normal, direction) + value('specular') * highlight);
    }
    return 255 * toSrgb(Math.min(sum, 1));
  });
}

/**
 * Checks a grid of pixels in a square picture at 45°. `normal` is in view space: a vector, or a
 * function of the place in the picture, from -1 to 1.
 */
export function assertLit(picture, { normal = [0, 0, 1], isOrthographic, ...surface } = {}) {
  const steps = SAMPLES.map((fraction) => Math.floor(fraction * picture.width));
  for (const [column, row] of steps.flatMap((column) => steps.map((row) => [column, row]))) {
    const [x, y] = [(2 * column + 1) / picture.width - 1, 1 - (2 * row + 1) / picture.height];
    const aside = scale([-x, -y], isOrthographic ? 0 : Math.tan(radians(45 / 2)));
    const here = typeof normal === 'function' ? normal(x, y) : normal;
    const wanted = blinnPhong(surface, unit(here), unit([...aside, 1]));
    assertColor(picture.pixel(column, row), wanted, TOLERANCE_LEVELS, `pixel ${column}, ${row}`);
  }
}
