// What a viewer has open, and the changes from one set of files to the next.
import { abortError } from '../loader/errors.js';
import { buildLevels, countPrimitives } from './levels.js';
import { Loading, nothingOpened } from './loading.js';
import { describeSources } from './sources.js';

/** @import { Progress, Source } from '../loader/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Gpu } from './gpu.js' */
/** @import { Opened } from './loading.js' */
/** @import { Model, Scene } from './scene.js' */
/** @import { Viewport } from './viewport.js' */
/**
 * @typedef {object} Change
 * @property {Source | Iterable<Source>} sources
 * @property {boolean} adds Keeps the open files and the camera.
 * @property {string} encoding
 * @property {AbortSignal} signal
 * @property {(progress: Progress & { visible: boolean }) => void} onProgress
 */

/** A load that is done sooner shows nothing half-made. */
const FIRST_GLIMPSE_MS = 200;
/** Glimpses of a load may take a twentieth of its time. */
const GLIMPSE_SPACING = 20;
const LEVELS_DELAY_MS = 300;

export class Stage {
  opened = nothingOpened();
  /** Resolves when the open models have all the coarser levels that they will get. */
  simplified = Promise.resolve();
  /** Set when the camera is assigned, so that the load under way does not frame. */
  keepsCamera = false;

  #gpu;
  #scene;
  #viewport;
  /** @type {WeakMap<Model, { controller: AbortController, done: Promise<void> }>} */
  #simplifying = new WeakMap();
  /** How many times the context has been restored. */
  #restores = 0;

  /** @param {Gpu} gpu @param {Scene} scene @param {Viewport} viewport */
  constructor(gpu, scene, viewport) {
    this.#gpu = gpu;
    this.#scene = scene;
    this.#viewport = viewport;
  }

  /** Textures are not kept outside the GPU, so after a restore they must be decoded again. */
  forgetTextures() {
    this.#restores++;
    this.opened.known.textures.clear();
    this.#scene.keepTextures(this.opened.known.textures);
  }

  /**
   * One at a time: the caller lets the last one settle first.
   * @param {Change} change
   */
  async change({ sources, adds, encoding, signal, onProgress }) {
    const base = adds ? this.opened : nothingOpened();
    const added = describeSources(sources, (base.sources.at(-1)?.batch ?? -1) + 1);
    const frames = !base.models.size;
    const restores = this.#restores;
    /** @type {Camera | undefined} To go back to, once the new models have taken the stage. */
    let earlierCamera;
    /** @type {Progress} */
    let progress = { loaded: 0, total: 0, fraction: null };
    let [glimpseAt, visible] = [performance.now() + FIRST_GLIMPSE_MS, false];

    const reveal = () => {
      for (const model of loading.models.values()) model.visible = true;
      if (earlierCamera || !frames) return;
      for (const model of this.opened.models.values()) model.visible = false;
      earlierCamera = this.#viewport.camera;
      if (this.keepsCamera) return;
      this.#viewport.resetCamera();
      this.#viewport.follows = true;
    };
    const glimpse = () => {
      if (
        performance.now() < glimpseAt ||
        ![...loading.models.values()].some((model) => model.pieces.length)
      )
        return;
      reveal();
      glimpseAt = Infinity;
      const started = performance.now();
      this.#viewport.painter.touch();
      this.#viewport.painter.glimpse().then(() => {
        const now = performance.now();
        glimpseAt =
          now +
          Math.max(
            FIRST_GLIMPSE_MS,
            GLIMPSE_SPACING * this.#viewport.painter.lastCost,
            now - started,
          );
        if (!visible && !signal.aborted && progress.fraction !== 1)
          onProgress({ ...progress, visible: (visible = true) });
      });
    };
    const loading = new Loading(this.#scene, base, {
      onChange: () => {
        this.#viewport.painter.touch();
        glimpse();
      },
      onProgress: (latest) => {
        onProgress({ ...(progress = latest), visible });
        glimpse();
      },
    });

    try {
      this.#viewport.painter.loading = true;
      onProgress({ ...progress, visible });
      const request = {
        sources: [...base.sources, ...added],
        encoding,
        maxTextureSize: this.#gpu.maxTextureSize,
      };
      const { materials, ...opened } = await loading.run(request, signal);
      if (signal.aborted) throw abortError();
      reveal();
      for (const [id, model] of opened.models)
        Object.assign(model, { materials: materials.get(id), loading: false });
      this.#settle(opened);
    } catch (error) {
      this.#settle(this.opened);
      if (earlierCamera) this.#viewport.camera = earlierCamera;
      this.#viewport.invalidate();
      throw error;
    } finally {
      this.#viewport.painter.loading = false;
    }

    await this.#viewport.draw();
    // An element that has no size yet is framed when it gets one.
    this.#viewport.follows &&= !this.#viewport.hasSize;
    onProgress({
      ...(progress = { ...progress, loaded: progress.total, fraction: 1 }),
      visible: true,
    });
    this.simplified = this.#simplify();
    if (restores !== this.#restores) this.forgetTextures();
    return {
      report: /** @type {NonNullable<Opened['report']>} */ (this.opened.report),
      lostTextures: restores !== this.#restores,
    };
  }

  /** Leaves just `opened` in the scene. @param {Opened} opened */
  #settle(opened) {
    this.opened = opened;
    const kept = new Set(opened.models.values());
    for (const model of this.#scene.models) {
      model.visible = kept.has(model);
      if (model.visible) continue;
      this.#scene.models.delete(model);
      this.#simplifying.get(model)?.controller.abort();
    }
    this.#scene.keepTextures(opened.known.textures);
    this.#viewport.painter.touch();
  }

  async #simplify() {
    const { models } = this.opened;
    const total = [...models.values()].reduce(
      (sum, model) => sum + countPrimitives(model.chunks),
      0,
    );
    if (total <= this.#gpu.call('get_budget').primitives) return;
    await new Promise((resolve) => setTimeout(resolve, LEVELS_DELAY_MS));
    for (const model of models.values()) {
      if (!this.#scene.models.has(model)) continue;
      if (!this.#simplifying.has(model)) {
        const controller = new AbortController();
        // Levels only make moving smoother, so the model does without those that fail.
        const done = buildLevels(model, controller.signal, () =>
          this.#viewport.painter.touch(),
        ).catch(() => {});
        this.#simplifying.set(model, { controller, done });
      }
      await this.#simplifying.get(model)?.done;
    }
  }
}
