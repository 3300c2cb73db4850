// Has the workers inspect what is shown, and keeps their findings for as long as they hold.
import { runOnChunks } from '../../../loader/chunk-supply.js';
import { areAlike, explainFailure, listShown } from '../shown.js';
import { summarize } from './result.js';

/** @import { JobOptions } from '../../../loader/chunk-supply.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Parts } from '../parts/parts.js' */
/** @import { Shown } from '../shown.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Findings } from './types.js' */

const JOB = { bundle: 'inspector', job: 'inspect' };

export class Inspection {
  #workshop;
  #parts;
  /** @type {WeakMap<Model, { shown: Shown, findings: Findings }>} */
  #known = new WeakMap();

  /** @param {Workshop} workshop @param {Parts} parts */
  constructor(workshop, parts) {
    this.#parts = parts;
    this.#workshop = workshop;
  }

  /** @param {[Model, Shown]} entry */
  #recall = ([model, shown]) => {
    const known = this.#known.get(model);
    return known && areAlike(known.shown, shown) ? known.findings : undefined;
  };

  /** Of each model that is shown, unless one has changed since it was inspected. */
  get findings() {
    const recalled = [...listShown(this.#workshop, this.#parts)].map(this.#recall);
    return recalled.every(Boolean) ? /** @type {Findings[]} */ (recalled) : undefined;
  }

  /** Of the models as they are shown at the call. @param {JobOptions} options @returns {Promise<Findings[]>} */
  async find(options) {
    options.signal?.throwIfAborted();
    const entries = [...listShown(this.#workshop, this.#parts)];
    const recalled = entries.map(this.#recall);
    const due = entries.filter((_, i) => !recalled[i]).map(([, shown]) => shown);
    const found = due.length
      ? await runOnChunks(this.#workshop.getHub(), JOB, due, options).catch(
          explainFailure('Inspecting'),
        )
      : [];
    return entries.map(([model, shown], i) => {
      const findings = recalled[i] ?? found.shift();
      this.#known.set(model, { shown, findings });
      return findings;
    });
  }

  /** @param {JobOptions} [options] */
  async inspect(options = {}) {
    return summarize(await this.find(options));
  }
}
