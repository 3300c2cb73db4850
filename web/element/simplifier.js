// Has coarser levels built in the background for models that are too heavy to draw while moving.
import { ASSETS } from './assets.js';
import { getHub } from './hub.js';
import { countPrimitives } from './scene.js';

/** @import { Gpu } from './gpu.js' */
/** @import { Model } from './scene.js' */

/** Lets a script take its picture, or open the next model, first. */
const DELAY_MS = 300;

export class Simplifier {
  /** Resolves when the models have all the levels that the GPU, as known so far, needs. */
  done = Promise.resolve();

  #gpu;
  #onLevel;
  /** @type {Map<Model, AbortController | null>} Null until its levels are begun. */
  #models = new Map();
  #primitives = 0;

  /** @param {Gpu} gpu @param {() => void} onLevel */
  constructor(gpu, onLevel) {
    this.#gpu = gpu;
    this.#onLevel = onLevel;
  }

  /** Takes on these models, and stops work on any other. @param {Model[]} models */
  keep(models) {
    const kept = new Map(models.map((model) => [model, this.#models.get(model) ?? null]));
    for (const [model, controller] of this.#models) if (!kept.has(model)) controller?.abort();
    this.#models = kept;
    this.#primitives = countPrimitives(models.flatMap((model) => model.chunks));
    this.consider();
  }

  /** Starts if the models are too heavy. Each frame tells more of the GPU's speed. */
  consider() {
    if (this.#primitives <= this.#gpu.call('get_budget').primitives) return;
    this.#primitives = 0;
    const delay = new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    this.done = this.done.then(() => delay);
    for (const [model, begun] of this.#models) {
      if (begun) continue;
      const controller = new AbortController();
      this.#models.set(model, controller);
      // Levels only make moving smoother, so the model does without those that fail.
      this.done = this.done
        .then(() => import(ASSETS.full))
        .then(({ buildLevels }) => buildLevels(getHub, model, controller.signal, this.#onLevel))
        .catch(() => {});
    }
  }
}
