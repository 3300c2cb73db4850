// <plinth-viewer>: the public interface. docs/api.md describes it.
import { PlinthError } from '../loader/errors.js';
import { resolveBackground } from './background.js';
import { changeCamera, FIRST_CAMERA } from './camera.js';
import { Changes } from './changes.js';
import { equip } from './equip.js';
import { Gpu } from './gpu.js';
import { countViewers, getHub } from './hub.js';
import { forwardInput } from './input.js';
import { Lease } from './lease.js';
import {
  attributeOf,
  checkOption,
  defaultOptions,
  needsFeatures,
  OPTIONS,
  parseOption,
} from './options.js';
import { modelAt, place } from './placement.js';
import { watchPresence } from './presence.js';
import { Scene } from './scene.js';
import { screenshotSize } from './screenshot-size.js';
import { Shadow } from './shadow.js';
import { SourceAttribute } from './source-attribute.js';
import { Stage } from './stage.js';
import { Viewport } from './viewport.js';

/** @import { JobOptions } from '../loader/chunk-supply.js' */
/** @import { ExportFormat } from '../loader/export-formats.js' */
/** @import { Report, Source } from '../loader/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Features } from './full/features.js' */
/** @import { ExportOptions } from './full/exporter.js' */
/** @import { Fault } from './full/inspection/faults.js' */
/** @import { PictureOptions } from './full/materials/types.js' */
/** @import { Targets } from './full/parts/types.js' */
/** @import { Shape } from './full/objects/shape-types.js' */
/** @import { Placement } from './placement.js' */
/** @import { Kind, MeasurementRequest, SectionRequest } from './full/survey/types.js' */
/** @import { Options } from './options.js' */
/** @typedef {{ gpu: Gpu, scene: Scene, stage: Stage, viewport: Viewport }} Running */
/** @typedef {Source | Iterable<Source>} Sources */

const OPTION_OF_ATTRIBUTE = new Map(Object.keys(OPTIONS).map((name) => [attributeOf(name), name]));

/** @param {Error} error */
const startFailure = (error) =>
  error instanceof PlinthError
    ? error
    : new PlinthError({ code: 'start-failed', message: error.message });

export class PlinthViewer extends HTMLElement {
  static observedAttributes = ['src', 'alt', 'poster', 'loading', ...OPTION_OF_ATTRIBUTE.keys()];

  /** @type {RequestCredentials} Whether downloads carry cookies, as for `fetch`. */
  credentials = 'same-origin';

  /** Applies options that the user chose. @param {Partial<Options>} options */
  #choose = (options) => {
    this.set(options);
    this.#emit('options-change', this.options);
  };
  #shadow = new Shadow(this, this.#choose);
  #lease = new Lease();
  #changes = new Changes();
  #source = new SourceAttribute(this, (url, signal, due) =>
    this.#load(url, signal, due).catch(({ name, message }) => {
      if (name !== 'AbortError' && !this.report) this.#shadow.message.textContent = message;
    }),
  );
  #options = defaultOptions();
  /** @type {Float32Array | undefined} */
  #background;
  /** @type {Partial<Camera> | undefined} Assigned before the engine was up. */
  #earlyCamera;
  /** @type {Camera | undefined} Where a script last put the camera, since the last load began. */
  #home;
  /** @type {Promise<Running> | undefined} */
  #starting;
  /** @type {Running | undefined} */
  #running;
  /** @type {Promise<Features> | undefined} */
  #equipping;
  #stopWatching = () => {};

  constructor() {
    super();
    countViewers(1);
    this.#shadow.hotspots.addEventListener('slotchange', () => this.#equipIfNeeded());
  }

  /** Resolves when the engine is up. @returns {Promise<void>} */
  get ready() {
    return this.#start().then(() => {});
  }

  #start() {
    this.#starting ??= this.#startEngine().catch((error) => {
      this.#shadow.message.textContent = error.message;
      this.#lease.giveBack();
      throw startFailure(error);
    });
    return this.#starting;
  }

  async #startEngine() {
    const hub = getHub();
    const gpu = await Gpu.create(this.#shadow.surface, this.#lease);
    const scene = new Scene();
    const viewport = new Viewport(gpu, scene, {
      options: () => this.#options,
      background: () =>
        (this.#background ??= resolveBackground(this.#shadow.swatch, this.#options.background)),
      onCameraChange: (camera, byUser) => {
        stage.simplifier.consider();
        this.#emit('camera-change', { camera, byUser });
      },
      onWantsFull: () => this.#equipIfAble(),
      onLost: () => stage.loseTextures(),
      onRestored: () => this.#changes.restoreTextures(stage, this.#importSettings),
      onPicture: () => scene.features?.onPicture(),
    });
    /** @type {Stage} */
    const stage = new Stage(gpu, scene, viewport, () => this.#features());
    forwardInput(this, this.#shadow, viewport, this.#choose);
    this.#running = { gpu, scene, stage, viewport };
    if (this.#earlyCamera) this.#changeCamera(this.#earlyCamera);
    this.#equipIfNeeded();
    viewport.invalidate();
    viewport.painter.rehearse();
    await hub.started;
    // A viewer without a source is waiting for someone's files, which may be large.
    // In a frame it is an embed, which fetches nothing ahead of need.
    if (!this.hasAttribute('src'))
      hub.call('prepare', { mayFetch: top === self }).then(
        (isIdle) => isIdle && this.#lease.isSole && this.#equipIfAble(),
        () => {},
      );
    return this.#running;
  }

  /** Fetches now the code that is otherwise fetched when a feature first needs it. */
  async equip() {
    await this.#features();
    getHub()
      .call('prepare', { mustFetch: true })
      .catch(() => {});
  }

  #features() {
    return (this.#equipping ??= this.#start()
      .then((running) =>
        equip({
          ...running,
          host: this,
          shadow: this.#shadow,
          emit: (type, detail) => this.#emit(type, detail),
          choose: this.#choose,
          withTextures: (work) => this.#changes.withTextures(work),
        }),
      )
      .catch((error) => {
        this.#equipping = undefined;
        throw startFailure(error);
      }));
  }

  /** For what the small engine draws too, if less well. */
  #equipIfAble() {
    return this.#features().catch(() => {});
  }

  #equipIfNeeded() {
    const isNeeded =
      needsFeatures(this.#options) || this.#shadow.hotspots.assignedElements().length;
    if (isNeeded && this.#running) this.#features().catch((error) => this.#emit('error', error));
  }

  connectedCallback() {
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
    if (this.#lease.isRemoved) countViewers(1);
    this.#lease.isRemoved = false;
    const start = () => this.#start().catch((error) => this.#emit('error', error));
    if (this.#source.due) this.#source.due.then(start);
    else start();
    this.#source.resume();
    this.#stopWatching = watchPresence(this, {
      onNear: this.#source.need,
      onScreen: (isOnScreen) => {
        this.#lease.isOnScreen = isOnScreen;
        if (isOnScreen) this.#running?.viewport.resume();
      },
      onLooks: () => this.set({}),
      onAway: () => this.#running?.viewport.releaseInput(),
    });
  }

  disconnectedCallback() {
    this.#stopWatching();
    if (!this.#lease.isRemoved) countViewers(-1);
    this.#lease.isRemoved = true;
    this.#lease.review();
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
  load(sources, { signal, keepCamera } = {}) {
    this.#source.overrule();
    const loading = this.#load(sources, signal);
    if (keepCamera && this.#running) this.#running.stage.keepsCamera = true;
    return loading;
  }

  /** @param {Sources} sources @param {AbortSignal} [signal] @param {Promise<void> | null} [notBefore] */
  #load(sources, signal, notBefore) {
    this.#changes.displace();
    this.#home = undefined;
    this.#earlyCamera &&= { fov: this.#earlyCamera.fov, projection: this.#earlyCamera.projection };
    if (this.#running) this.#running.stage.keepsCamera = false;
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
    this.#home = undefined;
    await this.#changes.inTurn(async () => {
      (await this.#start()).stage.clear();
      this.#shadow.message.textContent = '';
      this.#shadow.showPoster(false);
    });
  }

  get #importSettings() {
    const onSource = (/** @type {object} */ from) => this.#emit('source', from);
    return { encoding: this.#options.encoding, credentials: this.credentials, onSource };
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
      const { stage } = await this.#start();
      await this.#equipping;
      return stage;
    };
    try {
      const change = { ...this.#importSettings, sources, adds, onProgress };
      const report = await this.#changes.queue(getStage, change, signal);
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
    this.#background = undefined;
    const { controls } = this.#options;
    this.#shadow.showOptions(this.#options);
    if (controls !== old.controls) {
      this.#running?.viewport.releaseInput();
      if (this.shadowRoot?.pointerLockElement) document.exitPointerLock();
    }
    if (this.upAxis !== oldUp) {
      this.#home = undefined;
      this.resetView();
    }
    this.#equipIfNeeded();
    this.#running?.scene.features?.onOptions();
    this.#running?.viewport.invalidate();
  }

  /** @returns {Camera} */
  get camera() {
    return this.#running?.viewport.camera ?? changeCamera(FIRST_CAMERA, this.#earlyCamera ?? {});
  }

  /** @param {Partial<Camera>} changes Any of its fields may be left out. */
  set camera(changes) {
    this.#changeCamera(changes);
  }

  /** @param {Partial<Camera>} changes */
  #changeCamera(changes) {
    const camera = changeCamera(this.camera, changes);
    if (!this.#running) {
      this.#earlyCamera = { ...this.#earlyCamera, ...changes };
      return;
    }
    this.#running.viewport.camera = camera;
    if (!changes.eye && !changes.target) return;
    this.#running.stage.keepsCamera = true;
    this.#home = camera;
  }

  /** Goes back to where a script last put the camera, or else to the view that a load begins with. @returns {void} */
  resetView({ eased = false } = {}) {
    if (eased && this.#moves) return void this.#moves.ease(() => this.resetView());
    if (this.#home) return this.#changeCamera(this.#home);
    this.#running?.viewport.resetCamera();
    this.frame();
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
    const { viewport } = await this.#start();
    const features = await this.#equipping;
    await this.#changes.withTextures(() => viewport.draw());
    await features?.settled;
  }

  /** @param {{ width?: number, height?: number, transparent?: boolean }} [options] */
  async screenshot(options = {}) {
    const { scene, viewport } = this.#running ?? (await this.#start());
    if (viewport.painter.wantsFull && !scene.features) await this.#equipIfAble();
    if (this.#equipping && !scene.features) await this.#equipping;
    const { width, height } = screenshotSize(options, viewport.pixelSize);
    const view = viewport.view(width, height, true);
    if (options.transparent) view.background = new Float32Array(4);
    return (await this.#changes.withTextures(() => viewport.painter.capture(view))).convertToBlob();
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

  /** @param {string} type @param {unknown} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

if (!customElements.get('plinth-viewer')) customElements.define('plinth-viewer', PlinthViewer);
