// The values of the option `lighting`.

/** @import { Light, Vector } from '../../../loader/types.js' */

/** @type {(level: number) => Vector} */
const grey = (level) => [level, level, level];

/** What a model's own lights get beside them, so that nothing is quite black. @type {Light} */
export const GLOW = { name: 'Sky', type: 'ambient', intensity: 0.04 };

/** @type {Record<'studio' | 'headlight' | 'outdoor', (up: 'y' | 'z') => Light[]>} */
export const PRESETS = {
  // The small engine has these as PL_STUDIO.
  studio: () => [
    {
      name: 'Key',
      type: 'directional',
      space: 'camera',
      direction: [0.48, -0.6, -0.64],
      intensity: 0.68,
    },
    {
      name: 'Fill',
      type: 'directional',
      space: 'camera',
      direction: [-0.8, 0, -0.6],
      intensity: 0.2,
    },
    { name: 'Sky', type: 'ambient', groundColor: grey(0.3), intensity: 0.26 },
  ],
  headlight: () => [
    {
      name: 'Headlight',
      type: 'directional',
      space: 'camera',
      direction: [0, 0, -1],
      intensity: 0.8,
    },
    { name: 'Sky', type: 'ambient', intensity: 0.08 },
  ],
  outdoor: (up) => [
    {
      name: 'Sun',
      type: 'directional',
      direction: up === 'z' ? [0.4, 0.5, -0.77] : [0.4, -0.77, -0.5],
      color: [1, 0.9, 0.74],
      intensity: 0.9,
    },
    {
      name: 'Sky',
      type: 'ambient',
      color: [0.66, 0.8, 1],
      groundColor: [0.5, 0.44, 0.34],
      intensity: 0.28,
    },
  ],
};
