// Times each feature in turn, for ../interfaces.js.
import { EXPORT_FORMATS } from '../../../web/loader/export-formats.js';
import { sleep, watchStalls } from './harness.js';
import { createViewer } from './plinth-element.js';
import { lampsRound } from './steps.js';

/** @typedef {Record<string, { milliseconds: number, stall?: number }>} Timings */
/** @typedef {any} Viewer The element, or the iframe's client. */

const DISPLAYS = ['unlit', 'wireframe', 'edges', 'normals', 'uv', 'facing', 'shaded'];
const IDLE_MS = 2000;

const stage = () => /** @type {HTMLElement} */ (document.querySelector('main'));

/** @type {Record<string, () => Promise<Viewer>>} */
const OPENERS = {
  page: async () => document.querySelector('plinth-viewer'),
  element: () => createViewer(stage()),
  async iframe() {
    const { connect } = await import(new URL('/site/plinth-client.js', location.href).href);
    const frame = Object.assign(document.createElement('iframe'), { src: '/site/embed.html' });
    frame.style.cssText = 'border: 0; width: 100%; height: 100%';
    return connect(stage().appendChild(frame));
  },
};

/** As the app's Open button does. @param {Viewer} viewer @param {FileList} files @returns {Promise<any>} */
function choose(viewer, files) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector('input[type=file]'));
  input.files = files;
  input.dispatchEvent(new Event('change', { bubbles: true }));
  return new Promise((resolve, reject) => {
    viewer.addEventListener('load', (/** @type {CustomEvent} */ { detail }) => resolve(detail));
    viewer.addEventListener('error', (/** @type {CustomEvent} */ { detail }) => reject(detail));
  });
}

/**
 * Each is timed until it has been drawn, and then undone.
 * @param {Viewer} viewer
 * @param {number[][]} bounds
 * @returns {[name: string, act: () => unknown, undo?: () => unknown][]}
 */
function changes(viewer, bounds) {
  const lamps = lampsRound(64).map((lamp) => ({ type: 'point', ...lamp }));
  /** @type {(display: string) => [string, () => unknown]} */
  const show = (display) => [`display: ${display}`, () => viewer.set({ display })];
  return [
    ...DISPLAYS.map(show),
    ['grid', () => viewer.set({ grid: true })],
    ['select', () => viewer.select(0), () => viewer.select()],
    ['hide', () => viewer.hide({ material: 0 }), () => viewer.show()],
    ['measure', () => viewer.measure({ kind: 'distance', points: bounds })],
    ['section', () => viewer.setSections([{ axis: 'x' }]), () => viewer.setSections([])],
    ['highlight', () => viewer.highlight('all'), () => viewer.highlight([])],
    ['64 lights', () => viewer.setLights(lamps), () => viewer.setLights()],
    ['add a shape', () => viewer.addShape({ type: 'sphere' })],
    ['place', () => viewer.place(1, { position: bounds[1] }), () => viewer.removeShape(1)],
    ['walk', () => viewer.set({ controls: 'walk' }), () => viewer.set({ controls: 'orbit' })],
  ];
}

/** @param {Viewer} viewer @returns {[name: string, ask: () => unknown][]} */
function questions(viewer) {
  /** @type {(format: string) => [string, () => unknown]} */
  const save = (format) => [`export: ${format}`, () => viewer.export(format)];
  return [
    ['first pick', () => viewer.pick(600, 350)],
    ['pick', () => viewer.pick(610, 350, { snap: true })],
    ['parts', () => viewer.parts()],
    ['UV layout', () => viewer.materialPicture(0, { uvLayout: true, size: 512 })],
    ['inspect', () => viewer.inspect()],
    ['screenshot', () => viewer.screenshot({ width: 1920, height: 1080 })],
    ...Object.keys(EXPORT_FORMATS).map(save),
  ];
}

/** @param {string} face One of OPENERS. @param {FileList} files */
export async function timeFeatures(face, files) {
  /** @type {Timings} */
  const timings = {};
  /** @template T @param {string} name @param {() => T} job */
  async function time(name, job) {
    const [longestStall, start] = [watchStalls(), performance.now()];
    const result = await job();
    timings[name] = { milliseconds: performance.now() - start, stall: longestStall() };
    return result;
  }

  const viewer = await OPENERS[face]();
  await sleep(IDLE_MS);
  const load = () => (face === 'page' ? choose(viewer, files) : viewer.load([...files]));
  const { bounds } = await time('load', load);
  await sleep(IDLE_MS);
  for (const [name, ask] of questions(viewer)) await time(name, ask);
  for (const [name, act, undo] of changes(viewer, bounds)) {
    await time(name, () => Promise.resolve(act()).then(() => viewer.rendered()));
    await undo?.();
    await viewer.rendered();
  }
  return timings;
}
