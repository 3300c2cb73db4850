// Times the element's features, for scenarios/features.js.
import { watchContexts } from './gpu.js';
import { FIELD_OF_VIEW, watchStalls } from './harness.js';
import { createViewer } from './plinth-element.js';
import { eyeAt, lampsRound, timeSteps } from './steps.js';

const STEPS = 40;

/** As in the app, which fetches the features' code at its start. @param {File[] | string} sources */
async function open(sources) {
  watchContexts();
  const viewer = await createViewer(/** @type {HTMLElement} */ (document.querySelector('main')));
  await viewer.equip();
  await viewer.load(sources);
  await viewer.simplified;
  await viewer.rendered();
  return viewer;
}

/** @param {File[]} files */
export async function pick(files) {
  const viewer = await open(files);
  const times = [];
  for (let step = 0; step < STEPS; step++) {
    const [reach, start] = [(0.2 * viewer.clientHeight * step) / STEPS, performance.now()];
    const hit = await viewer.pick(
      viewer.clientWidth / 2 + reach * Math.cos(step),
      viewer.clientHeight / 2 + reach * Math.sin(step),
    );
    if (!hit) throw new Error('A pick missed the model');
    times.push(performance.now() - start);
  }
  return { longest: Math.max(...times) };
}

/** @param {File[]} files */
export async function hide(files) {
  const viewer = await open(files);
  return timeSteps(STEPS, async (step) => {
    await viewer.hide(211 * step);
    await viewer.rendered();
  });
}

/** @param {File[]} files */
export async function inspect(files) {
  const viewer = await open(files);
  const [longestStall, start] = [watchStalls(), performance.now()];
  const { triangles, watertight } = await viewer.inspect();
  if (!watertight) throw new Error('The scan is closed, but was not found to be');
  return { perMillion: ((performance.now() - start) * 1e6) / triangles, stall: longestStall() };
}

/** @param {File[]} files */
export async function light(files) {
  const viewer = await open(files);
  await viewer.setLights(lampsRound(256).map((lamp) => ({ type: 'point', ...lamp })));
  await viewer.rendered();
  return timeSteps(STEPS, (step) => {
    viewer.camera = { eye: eyeAt(step), target: [0, 0, 0], fov: FIELD_OF_VIEW };
    return viewer.rendered();
  });
}

/** Every level in turn, as a drag of the slider asks for them. */
export async function tessellate() {
  const viewer = await open('/site/assets/samples/teapot.obj');
  return timeSteps(64, (step) => {
    viewer.set({ tessellation: step + 1 });
    return viewer.rendered();
  });
}
