// Keeps the triangles of Bézier patches in step with the option `tessellation`. They are made by
// the engine, on this thread, since a worker's round trip would cost more than the teapot does.
import { inSlices } from '../slices.js';
import { pieceOf, recount, replacePieces, sumTotals, totalsOf } from './geometry.js';

/** @import { PatchSet, Report, Summary, Warning } from '../../../loader/types.js' */
/** @import { Opened } from '../../loading.js' */
/** @import { Model, Piece } from '../../scene.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Chunk, Totals } from './geometry.js' */
/**
 * @typedef {object} Patched
 * @property {PatchSet} patches
 * @property {Piece[]} otherPieces Those of the model's ordinary faces.
 * @property {Totals} otherTotals
 * @property {number} level Of its present pieces.
 * @property {Totals} totals
 */

/** A model with many patches gets a lower level than was asked for. */
const MOST_TRIANGLES = 8_000_000;
const LOWERED = 'tessellation-lowered';
/** A change that is done in this time is done before `set` returns. */
const AT_ONCE_MS = 25;

/** @param {string} file @param {number} level @returns {Warning} */
const loweredWarning = (file, level) => ({
  code: LOWERED,
  message: `The patches are drawn at level ${level}, to stay within the limit of 8,000,000 triangles.`,
  remedy: 'Split the model to see it at a higher level.',
  file,
  line: null,
  count: 1,
});

export class Patches {
  #workshop;
  /** @type {WeakMap<Model, Patched>} */
  #patched = new WeakMap();
  /** The option, as the report last took it in. */
  #followed = 0;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  /** @param {Model} model */
  countOf(model) {
    return this.#patched.get(model)?.patches.count ?? 0;
  }

  /** @param {Opened} opened */
  async onImported(opened) {
    for (const [id, model] of opened.models) {
      const summary = /** @type {Summary} */ (opened.known.summaries.get(id));
      const { patches } = summary;
      if (!patches) continue;
      // Or they would be copied to the worker and back with every `add`.
      delete summary.patches;
      const totals = sumTotals([summary]);
      const others = { otherPieces: model.pieces, otherTotals: totals };
      this.#patched.set(model, { patches, ...others, level: 0, totals });
      model.up = summary.up;
    }
    await inSlices(this.#tessellateAll(opened));
    this.#retell(opened);
    this.#followed = this.#workshop.host.options.tessellation;
  }

  onOpened() {
    this.onOptions();
  }

  onOptions() {
    const steps = this.#follow();
    for (const start = performance.now(); performance.now() - start < AT_ONCE_MS;)
      if (steps.next().done) return;
    // As the painter's task, it comes before any later picture or pick.
    this.#workshop.viewport.painter.run(() => inSlices(steps)).catch(reportError);
  }

  *#follow() {
    const { emit, host, scene, stage, viewport } = this.#workshop;
    const { tessellation } = host.options;
    const isChanged = yield* this.#tessellateAll(stage.opened);
    // A level that is held down brings no new pieces, but a warning.
    if (!isChanged && tessellation === this.#followed) return;
    this.#followed = tessellation;
    if (!this.#retell(stage.opened)) return;
    viewport.painter.touch();
    viewport.invalidate();
    scene.features?.onOpened();
    emit('objects-change', null);
  }

  /** @param {Patched} patched */
  #levelFor({ patches }) {
    const highest = Math.floor(Math.sqrt(MOST_TRIANGLES / 2 / patches.count));
    return Math.min(this.#workshop.host.options.tessellation, highest);
  }

  /** Gives whether any model got new pieces. @param {Opened} opened */
  *#tessellateAll(opened) {
    let isChanged = false;
    for (const model of [...opened.models.values()]) {
      const patched = this.#patched.get(model);
      while (patched && patched.level !== this.#levelFor(patched)) {
        yield* this.#tessellate(model, patched);
        isChanged = true;
      }
    }
    return isChanged;
  }

  /** Gives up if the option changes meanwhile. @param {Model} model @param {Patched} patched */
  *#tessellate(model, patched) {
    const { gpu, stage } = this.#workshop;
    const level = this.#levelFor(patched);
    /** @type {Chunk[]} */
    const chunks = [];
    for (const { bytes: batch } of patched.patches.batches) {
      let done = 0;
      do {
        const reply = gpu.call('tessellate_batch', { batch, level, done });
        chunks.push(...(reply.chunks ?? []));
        done = reply.done;
        yield;
        if (level !== this.#levelFor(patched) || level === patched.level) return;
      } while (done);
    }
    patched.level = level;
    patched.totals = sumTotals([patched.otherTotals, ...chunks.map(totalsOf)]);
    replacePieces(stage, model, [...patched.otherPieces, ...chunks.map(pieceOf)]);
  }

  /** Puts the present totals in the summaries and the report, and gives whether there are patches. @param {Opened} opened */
  #retell(opened) {
    if (![...opened.models.values()].some((model) => this.#patched.has(model))) return false;
    const report = /** @type {Report} */ (opened.report);
    const warnings = report.warnings.filter(({ code }) => code !== LOWERED);
    [...opened.models].forEach(([id, model], index) => {
      const patched = this.#patched.get(model);
      if (!patched) return;
      Object.assign(/** @type {Summary} */ (opened.known.summaries.get(id)), patched.totals);
      if (patched.level < this.#workshop.host.options.tessellation)
        warnings.push(loweredWarning(report.models[index], patched.level));
    });
    recount(opened, { warnings });
    return true;
  }
}
