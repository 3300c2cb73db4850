import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from './browser.js';
import { watchMemory } from './memory.js';
import { coverageOf } from './picture.js';

/** @import { Browser, JSHandle } from 'playwright-core' */
/** @import { Model } from './models/generated.js' */
/** @import { Harness } from './page/harness.js' */

/**
 * @typedef {object} Figures
 * @property {number} [loadMs] From handing over the files to the finished frame.
 * @property {number} [firstPictureMs]
 * @property {number} [stallMs]
 * @property {number} [memoryMb] The peak over idle, up to the finished frame.
 * @property {number} [simplifyMs] From the finished frame until the coarser levels are built.
 * @property {number} [simplifiedMemoryMb] The peak over idle, up to then.
 * @property {number} [frameMs]
 * @property {number} [orbitFps]
 * @property {number} [triangles] As the viewer tells it.
 * @property {number} [points]
 * @property {number} [coverage] The share of the picture that is not background.
 */

/**
 * @typedef {object} Run
 * @property {Figures} figures As many as were taken before any failure.
 * @property {string} [failure]
 * @property {{ browser: string, renderer: string, memoryMethod: string }} [environment]
 */

/**
 * @typedef {object} Trial
 * @property {string} pageUrl
 * @property {Model} model
 * @property {string} [modelUrl] Loaded in place of the model's files.
 * @property {number} timeoutSeconds
 * @property {string} [screenshotPath]
 */

export const VIEWPORT = { width: 1280, height: 720 };
export const SETTLE_MS = 1000;
/** Generated models fill a good part of any framing; a real file may be a few thin lines. */
const LEAST_COVERAGE = { generated: 0.02, real: 0.0002 };

/**
 * Opens one model in one viewer, in a fresh browser.
 * @param {Trial} trial
 */
export async function measure(trial) {
  const browser = await launchBrowser();
  /** @type {Run} */
  const run = { figures: {} };
  const timeout = sleep(1000 * trial.timeoutSeconds, undefined, { ref: false }).then(() => {
    throw new Error(`timed out after ${trial.timeoutSeconds} s`);
  });
  try {
    await Promise.race([takeFigures(browser, trial, run), timeout]);
  } catch (error) {
    const [firstLine] = (error instanceof Error ? error.message : String(error)).split('\n');
    run.failure = firstLine.replace(/^\w+\.evaluate\w*: (Error: )?/, '');
  } finally {
    await browser.close();
  }
  return run;
}

/**
 * @param {Browser} browser
 * @param {Trial} trial
 * @param {Run} run Filled in step by step.
 */
async function takeFigures(browser, { pageUrl, model, modelUrl, screenshotPath }, run) {
  const { figures } = run;
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(0);
  await page.goto(pageUrl);
  /** @type {JSHandle<Harness>} */
  const harness = await page.evaluateHandle('window.harness');
  const renderer = await harness.evaluate((clocks) => clocks.renderer());
  if (!modelUrl) await page.setInputFiles('body > input', model.files);
  await sleep(SETTLE_MS);
  const memory = await watchMemory(browser);
  run.environment = { browser: browser.version(), renderer, memoryMethod: memory.method };

  Object.assign(figures, await harness.evaluate((clocks, url) => clocks.load(url), modelUrl));
  figures.memoryMb = await memory.peakMb();
  Object.assign(figures, await harness.evaluate((clocks) => clocks.counts()));
  // Frames are timed only after this, so that they do not share the cores with it.
  figures.simplifyMs = await harness.evaluate((clocks) => clocks.simplifyMs());
  if (figures.simplifyMs !== undefined) figures.simplifiedMemoryMb = await memory.peakMb();

  figures.coverage = coverageOf(await page.screenshot({ path: screenshotPath }));
  verify(figures, model);

  figures.frameMs = await harness.evaluate((clocks, view) => clocks.frameMs(view), model.view);
  figures.orbitFps = await harness.evaluate((clocks) => clocks.orbitFps());
}

/**
 * A fast time for the wrong picture is no result.
 * @param {Figures} figures
 * @param {Model} model
 */
function verify(figures, { expected }) {
  if ((figures.coverage ?? 0) < LEAST_COVERAGE[expected ? 'generated' : 'real'])
    throw new Error('blank picture');
  for (const element of /** @type {const} */ (['triangles', 'points'])) {
    const told = figures[element];
    if (expected && told !== undefined && told !== expected[element])
      throw new Error(`${told} ${element}, not ${expected[element]}`);
  }
}
