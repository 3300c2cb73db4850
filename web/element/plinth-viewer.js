// <plinth-viewer>: the public interface. docs/api.md describes it.
import { Changes } from './changes.js';
import { Engine } from './engine.js';
import { getHub } from './hub.js';
import { attributeOf, checkOption, defaultOptions, OPTIONS, parseOption } from './options.js';
import { modelAt, place } from './placement.js';
import { watchPresence } from './presence.js';
import { drawScreenshot, screenshotSize } from './screenshot.js';
import { Shadow } from './shadow.js';
import { SourceAttribute } from './source-attribute.js';
import { Viewpoint } from './viewpoint.js';

/** @import { JobOptions } from '../loader/chunk-supply.js' */
/** @import { ExportFormat } from '../loader/export-formats.js' */
/** @import { Report, Source } from '../loader/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Running } from './engine.js' */
/** @import { ExportOptions } from './full/exporter.js' */
/** @import { Fault } from './full/inspection/faults.js' */
/** @import { PictureOptions } from './full/materials/types.js' */
/** @import { Targets } from './full/parts/types.js' */
/** @import { Shape } from './full/objects/shape-types.js' */
/** @import { Placement } from './placement.js' */
/** @import { Kind, MeasurementRequest, SectionRequest } from './full/survey/types.js' */
/** @import { Options } from './options.js' */
/** @typedef {Source | Iterable<Source>} Sources */

const OPTION_OF_ATTRIBUTE = new Map(Object.keys(OPTIONS).map((name) => [attributeOf(name), name]));

export class PlinthViewer extends HTMLElement {
  static observedAttributes = ['src', 'alt', 'poster', 'loading', ...OPTION_OF_ATTRIBUTE.keys()];

  /** @type {RequestCredentials} Whether downloads carry cookies, as for `fetch`. */
  credentials = 'same-origin';

  #emit = (/** @type {string} */ type, /** @type {unknown} */ detail) =>
    void this.dispatchEvent(new CustomEvent(type, { detail }));
  /** Applies options that the user chose. @param {Partial<Options>} options */
  #choose = (options) => {
    this.set(options);
    this.#emit('options-change', this.options);
  };
  #shadow = new Shadow(this, this.#choose);
  #changes = new Changes(() => ({
    encoding: this.#options.encoding,
    credentials: this.credentials,
    onSource: (from) => this.#emit('source', from),
  }));
  /** @type {Engine} */
  #engine = new Engine(
    { host: this, shadow: this.#shadow, emit: this.#emit, choose: this.#choose },
    this.#changes,
    () => this.#viewpoint.onRunning(),
  );
  #viewpoint = new Viewpoint(this.#engine);
  #source = new SourceAttribute(this, (url, signal, due) =>
    this.#load(url, { signal }, due).catch(({ name, message }) => {
      if (name !== 'AbortError' && !this.report) this.#shadow.message.textContent = message;
    }),
  );
  #options = defaultOptions();
  #stopWatching = () => {};

  /** Resolves when the engine is up. @returns {Promise<void>} */
  get ready() {
    return this.#engine.start().then(() => {});
  }

  /** Fetches now the code that is otherwise fetched when a feature first needs it. */
  async equip() {
    await this.#features();
    getHub()
      .call('prepare', { mustFetch: true })
      .catch(() => {});
  }

  #features() {
    return this.#engine.equip();
  }

  get #running() {
    return this.#engine.running;
  }

  connectedCallback() {
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
    this.#engine.setRemoved(false);
    const start = () => this.#engine.start().catch((error) => this.#emit('error', error));
    if (this.#source.due) this.#source.due.then(start);
    else start();
    this.#source.resume();
    this.#stopWatching = watchPresence(this, {
      onNear: this.#source.need,
      onScreen: (isOnScreen) => this.#engine.setOnScreen(isOnScreen),
      onLooks: () => this.set({}),
      onAway: () => this.#running?.viewport.releaseInput(),
    });
  }

  disconnectedCallback() {
    this.#stopWatching();
    this.#engine.setRemoved(true);
    this.#source.suspend();
  }

  /** @param {string} attribute @param {string | null} _old @param {string | null} text */
  attributeChangedCallback(attribute, _old, text) {
    const name = /** @type {keyof Options | undefined} */ (OPTION_OF_ATTRIBUTE.get(attribute));
    if (name) {
      try {
        this.set({ [name]: text === null ? OPTIONS[name].initial : parseOption(name, text) });
      } catch (error) {
        this.#emit('error', error);
      }
    } else if (attribute === 'alt') {
      this.#shadow.showAlt(text);
    } else if (attribute === 'src') {
      this.#source.load();
    } else {
      this.#shadow.showPoster(Boolean(this.report));
      if (attribute === 'loading' && text !== 'lazy') this.#source.need();
    }
  }

  /**
   * Replaces the scene, and frames it.
   * @param {Sources} sources
   * @param {{ signal?: AbortSignal, keepCamera?: boolean }} [options]
   */
  load(sources, options = {}) {
    this.#source.overrule();
    return this.#load(sources, options);
  }

  /**
   * @param {Sources} sources
   * @param {{ signal?: AbortSignal, keepCamera?: boolean }} options
   * @param {Promise<void> | null} [notBefore]
   */
  #load(sources, { signal, keepCamera }, notBefore) {
    this.#changes.displace();
    this.#viewpoint.onLoad(keepCamera);
    return this.#change(sources, false, signal, notBefore);
  }

  /**
   * Adds to the open files, and keeps the camera.
   * @param {Sources} sources
   * @param {{ signal?: AbortSignal }} [options]
   */
  add(sources, { signal } = {}) {
    this.#source.need();
    return this.#change(sources, true, signal);
  }

  /** Cancels any load, empties the scene and resets the camera. */
  async clear() {
    this.#source.overrule();
    this.#changes.displace();
    this.#viewpoint.forgetHome();
    await this.#changes.inTurn(async () => {
      (await this.#engine.start()).stage.clear();
      this.#shadow.message.textContent = '';
      this.#shadow.showPoster(false);
    });
  }

  /**
   * @param {Sources} given
   * @param {boolean} adds
   * @param {AbortSignal} [signal]
   * @param {Promise<void> | null} [notBefore]
   * @returns {Promise<Report>}
   */
  async #change(given, adds, signal, notBefore) {
    // A FileList may be emptied as soon as this returns.
    const sources = given instanceof FileList ? [...given] : given;
    const onProgress = (/** @type {{ visible: boolean }} */ progress) => {
      if (progress.visible) this.#shadow.showPoster(true);
      this.#emit('progress', progress);
    };
    const getStage = async () => {
      await notBefore;
      const { stage } = await this.#engine.start();
      await this.#engine.equipping;
      return stage;
    };
    try {
      const report = await this.#changes.queue(getStage, { sources, adds, onProgress }, signal);
      this.#shadow.message.textContent = '';
      this.#emit('load', report);
      return report;
    } catch (/** @type {any} */ error) {
      this.#shadow.showPoster(Boolean(this.report));
      if (error.name !== 'AbortError') this.#emit('error', error);
      throw error;
    }
  }

  /** The report of the open files, or null. */
  get report() {
    return this.#running?.stage.opened.report ?? null;
  }

  /** Resolves when the background work that keeps a heavy model smooth to move is done. */
  get simplified() {
    return this.#running?.stage.simplifier.done ?? Promise.resolve();
  }

  get options() {
    return { ...this.#options };
  }

  /** What the option `up` comes to for the open models. @returns {'y' | 'z'} */
  get upAxis() {
    return this.#running?.viewport.upAxis ?? (this.#options.up === 'z' ? 'z' : 'y');
  }

  /** @param {Partial<Options>} options */
  set(options) {
    for (const [name, value] of Object.entries(options)) checkOption(name, value);
    const [old, oldUp] = [this.#options, this.upAxis];
    this.#options = { ...old, ...options };
    const { controls } = this.#options;
    this.#shadow.showOptions(this.#options);
    if (controls !== old.controls) {
      this.#running?.viewport.releaseInput();
      if (this.shadowRoot?.pointerLockElement) document.exitPointerLock();
    }
    if (this.upAxis !== oldUp) {
      this.#viewpoint.forgetHome();
      this.resetView();
    }
    this.#engine.equipIfNeeded();
    this.#running?.scene.features?.onOptions();
    this.#running?.viewport.invalidate();
  }

  /** @returns {Camera} */
  get camera() {
    return this.#viewpoint.camera;
  }

  /** @param {Partial<Camera>} changes Any of its fields may be left out. */
  set camera(changes) {
    this.#viewpoint.change(changes);
  }

  /** Goes back to where a script last put the camera, or else to the view that a load begins with. */
  resetView({ eased = false } = {}) {
    if (eased && this.#moves) this.#moves.ease(() => this.resetView());
    else this.#viewpoint.reset();
  }

  /** Shows the whole scene from the present direction. */
  frame({ eased = false } = {}) {
    if (eased && this.#moves) this.#moves.ease(() => this.frame());
    else this.#running?.viewport.frame();
  }

  get #moves() {
    return this.#running?.scene.features?.moves;
  }

  /** Glides there. Resolves to whether it arrived. @param {Partial<Camera>} changes */
  async moveCamera(changes) {
    return (await this.#features()).moves.to(changes);
  }

  /** Glides round the target. @param {import('./full/moves.js').Side} side */
  async viewFrom(side) {
    return (await this.#features()).moves.viewFrom(side);
  }

  /**
   * Scales, turns and then moves one of the report's `models`. What is left out is undone.
   * @param {number} index
   * @param {Placement} placement
   */
  place(index, placement) {
    const models = [...(this.#running?.stage.opened.models.values() ?? [])];
    const model = modelAt(models, index);
    const { gpu, viewport } = /** @type {Running} */ (this.#running);
    place(gpu, models, model, placement);
    viewport.painter.touch();
    viewport.invalidate();
    this.#emit('objects-change', null);
  }

  /** Leaves the model where it is. @param {number} index @param {number | null} parent */
  async setParent(index, parent) {
    (await this.#features()).objects.setParent(index, parent);
  }

  /** What the open models are, and where. */
  async objects() {
    return (await this.#features()).objects.list();
  }

  /** Adds a generated model, and gives its index. @param {Shape & Placement} shape */
  addShape(shape) {
    return this.#changes.inTurn(async () => (await this.#features()).shapes.add(shape));
  }

  /** @param {number} index @param {Partial<Shape>} changes */
  changeShape(index, changes) {
    return this.#changes.inTurn(async () => (await this.#features()).shapes.change(index, changes));
  }

  /** @param {number} index */
  removeShape(index) {
    return this.#changes.inTurn(async () => (await this.#features()).shapes.remove(index));
  }

  /** Resolves when the present state has been drawn. @returns {Promise<void>} */
  async rendered() {
    const { viewport } = await this.#engine.start();
    const features = await this.#engine.equipping;
    await this.#changes.withTextures(() => viewport.draw());
    await features?.settled;
  }

  /** @param {{ width?: number, height?: number, transparent?: boolean }} [options] */
  async screenshot(options = {}) {
    const { scene, viewport } = this.#running ?? (await this.#engine.start());
    if (viewport.painter.wantsFull && !scene.features) await this.#engine.equipIfAble();
    if (this.#engine.equipping && !scene.features) await this.#engine.equipping;
    const { width, height } = screenshotSize(options, viewport.pixelSize);
    const view = viewport.view(width, height, true);
    if (options.transparent) view.background = new Float32Array(4);
    const draw = () => viewport.painter.enqueue((easel) => drawScreenshot(easel, view));
    return (await this.#changes.withTextures(draw)).convertToBlob();
  }

  /** Measures what is shown, and counts the faults of its surface. @param {JobOptions} [options] */
  async inspect(options) {
    return (await this.#features()).inspection.inspect(options);
  }

  /**
   * Marks these kinds of fault in the view, in place of any others.
   * @param {Fault | Fault[] | 'all'} [faults]
   * @param {{ frame?: boolean }} [options]
   */
  async highlight(faults, options) {
    return (await this.#features()).highlights.highlight(faults, options);
  }

  /** Writes what is shown as a file. @param {ExportFormat} format @param {ExportOptions} [options] */
  async export(format, options) {
    return (await this.#features()).exporter.export(format, options);
  }

  /** The tree of objects and groups, with a root for each model. */
  async parts() {
    return (await this.#features()).parts.tree();
  }

  /** The numbers of the parts and materials that are hidden, and of those that are selected. */
  async partStates() {
    return (await this.#features()).parts.states;
  }

  /** @param {Targets} targets */
  async hide(targets) {
    return (await this.#features()).parts.hide(targets);
  }

  /** @param {Targets} [targets] Everything, by default. */
  async show(targets) {
    return (await this.#features()).parts.show(targets);
  }

  /** Shows just these. @param {Targets} targets */
  async isolate(targets) {
    return (await this.#features()).parts.isolate(targets);
  }

  /** Replaces the selection. @param {Targets} [targets] */
  async select(targets) {
    return (await this.#features()).parts.select(targets);
  }

  /** @param {Targets} [targets] All that is shown, by default. @param {{ eased?: boolean }} [options] */
  async frameParts(targets, options) {
    return (await this.#features()).parts.frame(targets, options);
  }

  /** The details of each material in use. */
  async materials() {
    return (await this.#features()).materials.list();
  }

  /** A PNG of one of its maps. @param {number | string} material @param {PictureOptions} [options] */
  async materialPicture(material, options) {
    return (await this.#features()).materials.picture(material, options);
  }

  /** The distance between the grid's finest lines in the last picture, or null. */
  get gridStep() {
    return this.#running?.scene.features?.grid.step ?? null;
  }

  /** What is at CSS pixels of the element. @param {number} x @param {number} y @param {{ snap?: boolean | number }} [options] */
  async pick(x, y, options) {
    return (await this.#features()).picking.pick(x, y, options);
  }

  /** Adds a measurement, or changes the one with that `id`. @param {MeasurementRequest} request */
  async measure(request) {
    return (await this.#features()).measurements.measure(request);
  }

  async measurements() {
    return (await this.#features()).measurements.list();
  }

  /** @param {number} [id] All, by default. */
  async removeMeasurement(id) {
    return (await this.#features()).measurements.remove(id);
  }

  /** As CSV. */
  async exportMeasurements() {
    return (await this.#features()).measurements.export();
  }

  /** Has clicks and taps measure. @param {Kind | null} kind */
  async measureByHand(kind) {
    return (await this.#features()).measurements.useTool(kind);
  }

  /** Replaces the section planes. @param {SectionRequest[]} sections */
  async setSections(sections) {
    return (await this.#features()).sections.set(sections);
  }

  async sections() {
    return (await this.#features()).sections.list();
  }

  /** The lights that shine now. */
  async lights() {
    return (await this.#features()).lights.list();
  }

  /** Replaces them; without any, goes back to the option `lighting`. @param {import('../loader/types.js').Light[] | null} [lights] */
  async setLights(lights) {
    return (await this.#features()).lights.set(lights);
  }
}

if (!customElements.get('plinth-viewer')) customElements.define('plinth-viewer', PlinthViewer);
