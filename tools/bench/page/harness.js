// The clocks. They run in the page, the same for every viewer.
import { median } from '../statistics.js';
import { rendererName, waitForGpu, watchContexts } from './gpu.js';

/** @typedef {{ eye: number[], target: number[] }} View With y up and `FIELD_OF_VIEW`. */

/**
 * @typedef {object} Viewer
 * @property {(files: File[], url?: string) => Promise<void>} load Resolves once the finished frame
 *   is submitted. The model is the first file; only Plinth is given URLs.
 * @property {() => { triangles?: number, points?: number }} counts What the viewer says it shows.
 * @property {() => View} view
 * @property {(view: View) => void | Promise<void>} draw One full frame, not waiting for vsync.
 * @property {Streaming} [streaming]
 */

/**
 * @typedef {object} Streaming Of a viewer that shows a model early and simplifies it afterwards.
 * @property {() => number | undefined} firstPictureTime On the clock of `performance.now()`.
 * @property {() => Promise<unknown> | undefined} simplified
 * @property {(onFrame: () => void) => () => void} orbit Returns a function that stops it.
 */

/** @typedef {ReturnType<typeof createHarness>} Harness */

/** Vertical, in degrees. */
export const FIELD_OF_VIEW = 45;
const STALL_TIMER_MS = 4;
const FRAMES = { fewest: 3, most: 30, budgetMs: 2000, turnRadians: 0.05 };
const ORBIT_MS = 2000;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Starts a viewer, and offers its measurements to the runner as the promise `window.harness`.
 * @param {(stage: HTMLElement) => Promise<Viewer>} createViewer
 */
export function expose(createViewer) {
  watchContexts();
  const stage = /** @type {HTMLElement} */ (document.querySelector('main'));
  Object.assign(window, { harness: createViewer(stage).then(createHarness) });
}

/**
 * A canvas that fills the stage.
 * @param {HTMLElement} stage
 */
export function addCanvas(stage) {
  const size = { width: stage.clientWidth, height: stage.clientHeight };
  return stage.appendChild(Object.assign(document.createElement('canvas'), size));
}

/** @param {Viewer} viewer */
function createHarness(viewer) {
  const { streaming } = viewer;
  /** @type {Promise<number> | undefined} */
  let simplifyMs;
  // Start-up work that is still queued must not be charged to the load.
  waitForGpu();

  return {
    renderer: rendererName,
    counts: viewer.counts,
    simplifyMs: () => simplifyMs,

    /** @param {string} [url] */
    async load(url) {
      const files = [...(document.querySelector('input')?.files ?? [])];
      const longestStall = watchStalls();
      const start = performance.now();
      await viewer.load(files, url);
      const stallMs = longestStall();
      waitForGpu();
      const end = performance.now();
      simplifyMs = streaming?.simplified()?.then(() => performance.now() - end);
      const firstPictureMs = streaming && (streaming.firstPictureTime() ?? end) - start;
      return { loadMs: end - start, stallMs, firstPictureMs };
    },

    /** @param {View} [view] By default, as the viewer framed the model. */
    async frameMs(view = viewer.view()) {
      const times = [];
      const deadline = performance.now() + FRAMES.budgetMs;
      while (
        times.length <= FRAMES.fewest ||
        (times.length <= FRAMES.most && performance.now() < deadline)
      ) {
        const start = performance.now();
        await viewer.draw(turned(view, times.length * FRAMES.turnRadians));
        waitForGpu();
        times.push(performance.now() - start);
      }
      // The first also waits for whatever the viewer was drawing at rest.
      return median(times.slice(1));
    },

    async orbitFps() {
      if (!streaming) return undefined;
      let frames = 0;
      const start = performance.now();
      const stop = streaming.orbit(() => frames++);
      await sleep(ORBIT_MS);
      const seconds = (performance.now() - start) / 1000;
      stop();
      return frames / seconds;
    },
  };
}

/** Starts a timer; the function returned stops it and gives its longest gap, the open one too. */
export function watchStalls() {
  let last = performance.now();
  let longest = 0;
  const tick = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  };
  const timer = setInterval(tick, STALL_TIMER_MS);
  return () => {
    clearInterval(timer);
    tick();
    return longest;
  };
}

/**
 * @param {View} view
 * @param {number} radians About the vertical through the target.
 * @returns {View}
 */
function turned({ eye, target }, radians) {
  const [x, z] = [eye[0] - target[0], eye[2] - target[2]];
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return { eye: [target[0] + x * cos + z * sin, eye[1], target[2] + z * cos - x * sin], target };
}
