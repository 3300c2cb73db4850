// One load in progress: puts what the hub sends into the scene, beside what is there, so that
// giving up leaves nothing changed.
import { PlinthError } from '../loader/errors.js';
import { getHub } from './hub.js';
import { Model } from './scene.js';

/** @import { Known, Materials, OpenEvent, OpenRequest, OpenResult, Progress, Provenance, Report, SourceFile } from '../loader/types.js' */
/** @import { Scene } from './scene.js' */
/**
 * What is open.
 * @typedef {object} Opened
 * @property {SourceFile[]} sources
 * @property {Known} known
 * @property {Map<string, Model>} models In the report's order.
 * @property {Report | null} report
 */

/** @returns {Opened} */
export const nothingOpened = () => ({
  sources: [],
  known: { summaries: new Map(), textures: new Map(), fetched: new Map() },
  models: new Map(),
  report: null,
});

export class Loading {
  /** @type {Map<string, Model>} The new ones. */
  models = new Map();
  /** @type {Map<string, Materials>} */
  #materials = new Map();
  #scene;
  #base;
  #listener;
  /** @type {unknown} */
  #needsFull;

  /**
   * @param {Scene} scene
   * @param {Opened} base What it adds to.
   * @param {{ onChange: () => void, onProgress: (progress: Progress) => void, onSource: (from: Provenance) => void, equip: () => Promise<unknown> }} listener
   */
  constructor(scene, base, listener) {
    this.#scene = scene;
    this.#base = base;
    this.#listener = listener;
  }

  /** @param {string} id */
  #model(id) {
    const model = this.models.get(id) ?? new Model();
    this.models.set(id, model);
    this.#scene.models.add(model);
    return model;
  }

  /** @param {OpenEvent} event */
  #take(event) {
    if (event.type === 'progress') return this.#listener.onProgress(event.progress);
    if (event.type === 'origin') return this.#listener.onSource({ origin: event.origin });
    // Should it fail, `run` tries again and says so.
    if (event.type === 'needs-full')
      return (this.#needsFull = this.#listener.equip().catch(() => {}));
    if (event.type === 'chunk') {
      this.#model(event.model).pieces.push(event);
      this.#model(event.model).up = event.up;
    } else if (event.type === 'mends') {
      let offset = 0;
      this.#model(event.model).chunks.forEach((piece, i) => {
        if (event.sizes[i]) piece.mends = new Uint8Array(event.mends, offset, event.sizes[i]);
        offset += event.sizes[i];
      });
    } else if (event.type === 'discard') {
      this.#scene.models.delete(this.#model(event.model));
      this.models.delete(event.model);
    } else if (event.type === 'texture') {
      this.#scene.textures.set(event.texture.key, event.texture);
    } else {
      this.#materials.set(event.model, event.materials);
    }
    this.#listener.onChange();
  }

  /**
   * Gives what will be open, and changes none of the base's models.
   * @param {Omit<OpenRequest, 'known'>} request
   * @param {AbortSignal} signal
   * @returns {Promise<Opened & { report: Report, materials: Map<string, Materials> }>}
   */
  async run(request, signal) {
    const onEvent = (/** @type {OpenEvent} */ event) => signal.aborted || this.#take(event);
    /** @type {OpenResult} */
    const { report, known } = await getHub()
      .call('open', { ...request, known: this.#base.known }, { signal, onEvent })
      .catch((error) => {
        if (error instanceof PlinthError || signal.aborted) throw error;
        const file = request.sources[0]?.path;
        throw new PlinthError({
          code: 'crashed',
          file,
          message: `${file}: The importer crashed (${error.message}). Try again.`,
        });
      });
    if (this.#needsFull) await this.#listener.equip();
    const models = new Map(
      [...known.summaries.keys()].map((id) => [id, this.#base.models.get(id) ?? this.#model(id)]),
    );
    for (const [id, model] of models) model.lights = known.summaries.get(id)?.lights;
    return { sources: request.sources, known, models, report, materials: this.#materials };
  }
}
