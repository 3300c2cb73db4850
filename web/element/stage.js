// What a viewer has open, and the changes from one set of files to the next.
import { FIRST_CAMERA } from './camera.js';
import { Glimpses } from './glimpses.js';
import { Loading, nothingOpened } from './loading.js';
import { Simplifier } from './simplifier.js';
import { describeSources, provenanceOf } from './sources.js';

/** @import { Progress, Provenance, Report, Source } from '../loader/types.js' */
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
 * @property {RequestCredentials} credentials
 * @property {AbortSignal} signal
 * @property {(from: Provenance) => void} onSource Called before the file has any effect.
 * @property {(progress: Progress & { visible: boolean }) => void} onProgress
 */

export class Stage {
  opened = nothingOpened();
  /** Set when the camera is assigned, so that the load under way does not frame. */
  keepsCamera = false;

  #gpu;
  #scene;
  #viewport;
  #equip;
  /** @type {Camera | undefined} To go back to, while new models have the stage on trial. */
  #earlierCamera;
  #texturesLost = false;

  /** @param {Gpu} gpu @param {Scene} scene @param {Viewport} viewport @param {() => Promise<unknown>} equip */
  constructor(gpu, scene, viewport, equip) {
    this.#equip = equip;
    this.#gpu = gpu;
    this.#scene = scene;
    this.#viewport = viewport;
    this.simplifier = new Simplifier(gpu, () => viewport.painter.touch());
  }

  /** Textures are not kept outside the GPU, so after a lost context the next change decodes them. */
  loseTextures() {
    this.#texturesLost = true;
  }

  get lacksTextures() {
    return this.#texturesLost && Boolean(this.opened.report?.textures);
  }

  /**
   * One at a time: the caller lets the last one settle first.
   * @param {Change} change
   * @returns {Promise<Report>}
   */
  async change(change) {
    const wereLost = this.#texturesLost;
    if (wereLost) this.opened.known.textures.clear();
    this.#texturesLost = false;
    const earlier = [...this.opened.models.values()].map((model) => ({
      model,
      materials: model.materials,
    }));
    this.#viewport.painter.loading = true;
    try {
      this.opened = await this.#open(change);
      // An element that has no size yet is framed when it gets one.
      this.#viewport.follows &&= !this.#viewport.hasSize;
    } catch (error) {
      this.#texturesLost ||= wereLost;
      for (const { model, materials } of earlier) model.materials = materials;
      if (this.#earlierCamera) this.#viewport.camera = this.#earlierCamera;
      this.#viewport.invalidate();
      throw error;
    } finally {
      this.settle();
    }
    if (this.lacksTextures) return this.change({ ...change, sources: [], adds: true });
    return /** @type {Report} */ (this.opened.report);
  }

  /** Leaves no trace of the files, not even in the camera. Like a change, it must wait its turn. */
  clear() {
    this.opened = nothingOpened();
    this.keepsCamera = false;
    this.settle();
    this.#viewport.camera = FIRST_CAMERA;
    this.#viewport.resetCamera();
  }

  /** Resolves once the new set of files is drawn. The old one is still there, hidden. @param {Change} change */
  async #open({ sources, adds, encoding, credentials, signal, onSource, onProgress }) {
    const { painter } = this.#viewport;
    const base = adds ? this.opened : nothingOpened();
    const added = describeSources(sources, (base.sources.at(-1)?.batch ?? -1) + 1);
    for (const file of added) onSource(provenanceOf(file));
    /** @type {Parameters<Change['onProgress']>[0]} */
    let progress = { loaded: 0, total: 0, fraction: null, visible: false };
    const report = (/** @type {Partial<typeof progress>} */ news) =>
      onProgress((progress = { ...progress, ...news }));

    const glimpse = async () => {
      if (!loading.models.size) return;
      this.#reveal([...base.models.values(), ...loading.models.values()], !base.models.size);
      await painter.glimpse();
      if (!progress.visible && !signal.aborted) report({ visible: true });
    };
    const glimpses = new Glimpses(glimpse, () => progress.fraction);
    const onChange = () => {
      painter.touch();
      glimpses.want();
    };
    const loading = new Loading(this.#scene, base, {
      onChange,
      onSource,
      onProgress: report,
      equip: this.#equip,
    });

    report({});
    const request = {
      sources: [...base.sources, ...added],
      encoding,
      credentials,
      maxTextureSize: this.#gpu.maxTextureSize,
    };
    const { materials, ...opened } = await loading
      .run(request, signal)
      .finally(() => glimpses.stop());
    for (const [id, model] of opened.models)
      Object.assign(model, { materials: materials.get(id), loading: false });
    await this.#scene.features?.onImported(opened, base);
    this.#reveal([...opened.models.values()], !base.models.size);
    await this.#viewport.draw(signal);
    report({ loaded: progress.total, fraction: 1, visible: true });
    return opened;
  }

  /** Shows just these. @param {Model[]} models @param {boolean} frames */
  #reveal(models, frames) {
    for (const model of this.#scene.models) model.visible = false;
    for (const model of models) model.visible = true;
    this.#viewport.painter.touch();
    // Of several models, the one that decides the up axis may not be the first to arrive.
    const turns = this.#scene.up !== models[0]?.up;
    this.#scene.up = models[0]?.up;
    if (!frames || (this.#earlierCamera && !turns)) return;
    this.#earlierCamera ??= this.#viewport.camera;
    if (this.keepsCamera) return;
    this.#viewport.resetCamera();
    this.#viewport.follows = true;
  }

  /** Leaves just what is open in the scene. Not for use during a change. */
  settle() {
    const models = [...this.opened.models.values()];
    this.#earlierCamera = undefined;
    this.#reveal(models, false);
    for (const model of this.#scene.models) if (!model.visible) this.#scene.models.delete(model);
    this.#scene.keepTextures(this.opened.known.textures);
    this.#viewport.painter.loading = false;
    this.simplifier.keep(models);
    this.#scene.features?.onOpened();
  }
}
