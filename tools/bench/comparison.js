import { TUNED_MODELS, UNTUNED_MODELS } from './models/catalog.js';
import { geometricMean, median } from './statistics.js';

/** @import { Figures, Run } from './measure.js' */

/**
 * @typedef {object} ModelResult
 * @property {string} model
 * @property {number} modelBytes
 * @property {Record<string, { medians: Figures, failure?: string, runs: Run[] }>} viewers
 * @property {Figures} againstBest How many times better Plinth is than the best peer in each figure.
 * @property {Figures} againstThree
 */

/** The figures that every viewer has. Less is better in each. */
const COMPARED = /** @type {const} */ (['loadMs', 'stallMs', 'memoryMb', 'frameMs']);

/**
 * @param {string} model
 * @param {number} modelBytes
 * @param {Record<string, Run[]>} runsByViewer
 * @returns {ModelResult}
 */
export function compare(model, modelBytes, runsByViewer) {
  /** @type {ModelResult['viewers']} */
  const viewers = {};
  for (const [viewer, runs] of Object.entries(runsByViewer)) {
    const failure = runs.find((run) => run.failure)?.failure;
    const medians = failure
      ? {}
      : combine(
          runs.map((run) => run.figures),
          median,
        );
    viewers[viewer] = { medians, failure, runs };
  }
  const { plinth, ...peers } = viewers;
  return {
    model,
    modelBytes,
    viewers,
    againstBest: advantage(plinth?.medians, Object.values(peers)),
    againstThree: advantage(plinth?.medians, peers.three ? [peers.three] : []),
  };
}

/**
 * What spans models: geometric means over the tuned ones, and how the untuned ones keep up.
 * @param {ModelResult[]} results
 */
export function summarize(results) {
  const tuned = results.filter(({ model }) => TUNED_MODELS.includes(model));
  /** @param {'againstBest' | 'againstThree'} ratios */
  const meanOf = (ratios) =>
    tuned.length < TUNED_MODELS.length
      ? {}
      : combine(
          tuned.map((result) => result[ratios]),
          geometricMean,
        );
  const tunedSpeeds = tuned.flatMap((result) => speedOf(result, 'plinth') ?? []);
  const tunedMbPerSecond = tunedSpeeds.length > 0 ? geometricMean(tunedSpeeds) : undefined;
  const untuned = results
    .filter(({ model, viewers }) => UNTUNED_MODELS.includes(model) && viewers.plinth)
    .map((result) => {
      const mbPerSecond = speedOf(result, 'plinth');
      const shareOfTuned = mbPerSecond && tunedMbPerSecond && mbPerSecond / tunedMbPerSecond;
      return { model: result.model, mbPerSecond, shareOfTuned };
    });
  return {
    againstBest: meanOf('againstBest'),
    againstThree: meanOf('againstThree'),
    tunedMbPerSecond,
    untuned,
  };
}

/**
 * Megabytes of model a second.
 * @param {ModelResult} result
 * @param {string} viewer
 */
export function speedOf({ modelBytes, viewers }, viewer) {
  const loadMs = viewers[viewer]?.medians.loadMs;
  return loadMs && modelBytes / 1000 / loadMs;
}

/**
 * @param {Figures | undefined} ours
 * @param {{ medians: Figures }[]} rivals
 */
function advantage(ours, rivals) {
  /** @type {Figures} */
  const ratios = {};
  for (const figure of COMPARED) {
    const theirs = rivals.flatMap(({ medians }) => medians[figure] ?? []);
    if (ours?.[figure] && theirs.length > 0) ratios[figure] = Math.min(...theirs) / ours[figure];
  }
  return ratios;
}

/**
 * Averages each figure that all the sets have.
 * @param {Figures[]} sets
 * @param {(values: number[]) => number} average
 */
function combine(sets, average) {
  /** @type {Figures} */
  const combined = {};
  for (const figure of /** @type {(keyof Figures)[]} */ (Object.keys(sets[0]))) {
    const values = sets.flatMap((set) => set[figure] ?? []);
    if (values.length === sets.length) combined[figure] = average(values);
  }
  return combined;
}
