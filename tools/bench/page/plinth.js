import { expose, FIELD_OF_VIEW } from './harness.js';
import { createViewer } from './plinth-element.js';

/**
 * @typedef {object} PlinthApi The part of the element that is measured.
 * @property {Promise<void>} ready
 * @property {Promise<void>} [simplified]
 * @property {import('./harness.js').View & { up: number[], fov: number }} camera
 * @property {(sources: File[] | string) => Promise<{ triangles: number, points: number }>} load
 * @property {(options: { autoRotate: boolean }) => void} set
 * @property {() => Promise<void>} rendered
 */

expose(async (stage) => {
  /** @type {HTMLElement & PlinthApi} */
  const viewer = await createViewer(stage);

  /** @type {number | undefined} */
  let firstPictureTime;
  viewer.addEventListener('progress', (event) => {
    if (event instanceof CustomEvent && event.detail?.visible)
      firstPictureTime ??= performance.now();
  });
  let counts = {};

  return {
    async load(files, url) {
      const { triangles, points } = await viewer.load(url ?? files);
      counts = { triangles, points };
    },
    counts: () => counts,
    view: () => viewer.camera,
    draw({ eye, target }) {
      viewer.camera = { eye, target, up: [0, 1, 0], fov: FIELD_OF_VIEW };
      return viewer.rendered();
    },
    streaming: {
      firstPictureTime: () => firstPictureTime,
      simplified: () => viewer.simplified,
      orbit(onFrame) {
        viewer.addEventListener('camera-change', onFrame);
        viewer.set({ autoRotate: true });
        return () => {
          viewer.set({ autoRotate: false });
          viewer.removeEventListener('camera-change', onFrame);
        };
      },
    },
  };
});
