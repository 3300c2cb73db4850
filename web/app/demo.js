/** @import { Viewer } from './types.js' */

export const DEMO = 'assets/cube/cube.obj';

/** From the target to the eye, in a window that is at least as wide as it is high. */
const BACK = [1.8, 1.6, 3.4];
/** Looking below the cube's middle lifts it clear of the samples and the drop zone. */
const TARGET_HEIGHT = -0.3;
/** Narrower than this, the turning cube's corners would leave the window. */
const ROOMY_ASPECT = 0.65;

/** Opens the cube, with more room round it than framing leaves. @param {Viewer} viewer @param {AbortSignal} signal */
export function loadDemo(viewer, signal) {
  const loading = viewer.load(DEMO, { signal });
  if (viewer.options.up !== 'z') {
    const stretch = Math.max(ROOMY_ASPECT * (innerHeight / innerWidth || 1), 1);
    const [x, y, z] = BACK.map((length) => length * stretch);
    viewer.camera = {
      ...viewer.camera,
      eye: [x, y + TARGET_HEIGHT, z],
      target: [0, TARGET_HEIGHT, 0],
      up: [0, 1, 0],
    };
  }
  return loading;
}
