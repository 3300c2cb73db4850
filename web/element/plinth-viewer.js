// <plinth-viewer>: the public interface. docs/api.md describes it.
import { abortError, PlinthError } from '../loader/errors.js';
import { resolveBackground } from './background.js';
import { changeCamera, checkVector, FIRST_CAMERA } from './camera.js';
import { Gpu } from './gpu.js';
import { getHub } from './hub.js';
import { forwardInput } from './input.js';
import {
  attributeOf,
  badArgument,
  checkOption,
  defaultOptions,
  OPTIONS,
  parseOption,
} from './options.js';
import { Scene } from './scene.js';
import { buildShadow } from './shadow.js';
import { Stage } from './stage.js';
import { Viewport } from './viewport.js';

/** @import { Report, Source, Vector } from '../loader/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Options } from './options.js' */
/** @typedef {Source | Iterable<Source>} Sources */

const MAX_SCREENSHOT_SIDE = 16384;
const OPTION_OF_ATTRIBUTE = new Map(Object.keys(OPTIONS).map((name) => [attributeOf(name), name]));

export class PlinthViewer extends HTMLElement {
  static observedAttributes = ['src', 'alt', ...OPTION_OF_ATTRIBUTE.keys()];

  /** @type {RequestCredentials} Whether downloads carry cookies, as for `fetch`. */
  credentials = 'same-origin';

  #parts = buildShadow(this);
  #options = defaultOptions();
  /** @type {Float32Array | undefined} */
  #background;
  /** @type {Partial<Camera> | undefined} Assigned before the engine was up. */
  #earlyCamera;
  /** @type {Promise<{ stage: Stage, viewport: Viewport }> | undefined} */
  #starting;
  /** @type {{ stage: Stage, viewport: Viewport, releaseInput: () => void } | undefined} */
  #running;
  /** Aborts every `load` and `add` so far. */
  #displace = new AbortController();
  /** @type {Promise<unknown>} Settles after the last change of files. */
  #lastChange = Promise.resolve();
  /** @type {Promise<unknown>} */
  #restoring = Promise.resolve();
  /** @type {AbortController | undefined} Removes the listeners outside the element. */
  #connection;

  /** Resolves when the engine is up. @returns {Promise<void>} */
  get ready() {
    return this.#start().then(() => {});
  }

  #start() {
    this.#starting ??= this.#startEngine().catch((error) => {
      this.#parts.message.textContent = error.message;
      throw error instanceof PlinthError
        ? error
        : new PlinthError({ code: 'start-failed', message: error.message });
    });
    return this.#starting;
  }

  async #startEngine() {
    const hub = getHub();
    const gpu = await Gpu.create(this.#parts.canvas);
    const scene = new Scene();
    const viewport = new Viewport(gpu, scene, {
      options: () => this.#options,
      background: () =>
        (this.#background ??= resolveBackground(this.#parts.swatch, this.#options.background)),
      onCameraChange: (camera, byUser) => {
        this.#running?.stage.simplifier.consider();
        this.#emit('camera-change', { camera, byUser });
      },
      onRestored: () => this.#restoreTextures(),
    });
    const releaseInput = forwardInput(this, this.#parts.canvas, {
      send: (name, request) => viewport.send(name, request),
      controls: () => this.#options.controls,
      frame: () => this.frame(),
      changeSpeed: (factor) => this.#changeSpeed(factor),
    });
    this.#running = { stage: new Stage(gpu, scene, viewport), viewport, releaseInput };
    if (this.#earlyCamera) this.#changeCamera(this.#earlyCamera);
    viewport.invalidate();
    viewport.painter.rehearse();
    await hub.started;
    // A viewer without a source is waiting for someone's files, which may be large.
    if (!this.hasAttribute('src')) hub.call('prepare', {}).catch(() => {});
    return this.#running;
  }

  connectedCallback() {
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
    this.#start().catch((error) => this.#emit('error', error));
    const { signal } = (this.#connection = new AbortController());
    const resizes = new ResizeObserver(() => this.#redraw());
    resizes.observe(this);
    signal.onabort = () => resizes.disconnect();
    const watchPixelRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        'change',
        watchPixelRatio,
        { signal, once: true },
      );
      this.#redraw();
    };
    watchPixelRatio();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.set({}), {
      signal,
    });
    const release = () => this.#running?.releaseInput();
    addEventListener('blur', release, { signal });
    document.addEventListener('visibilitychange', release, { signal });
    this.set({});
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#running?.releaseInput();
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
      Object.assign(this.#parts.canvas, { role: text ? 'img' : null, ariaLabel: text });
    } else if (text) {
      this.load(text).catch((error) => {
        if (error.name !== 'AbortError' && !this.report)
          this.#parts.message.textContent = error.message;
      });
    }
  }

  /**
   * Replaces the scene, and frames it.
   * @param {Sources} sources
   * @param {{ signal?: AbortSignal }} [options]
   */
  load(sources, { signal } = {}) {
    this.#displace.abort();
    this.#displace = new AbortController();
    this.#earlyCamera &&= { fov: this.#earlyCamera.fov, projection: this.#earlyCamera.projection };
    if (this.#running) this.#running.stage.keepsCamera = false;
    return this.#announce(this.#change(sources, false, signal));
  }

  /**
   * Adds to the open files, and keeps the camera.
   * @param {Sources} sources
   * @param {{ signal?: AbortSignal }} [options]
   */
  add(sources, { signal } = {}) {
    return this.#announce(this.#change(sources, true, signal));
  }

  /** @param {Sources} sources @param {boolean} adds @param {AbortSignal} [given] @returns {Promise<Report>} */
  #change(sources, adds, given) {
    const signal = AbortSignal.any([this.#displace.signal, ...(given ? [given] : [])]);
    // A FileList may be emptied as soon as this returns.
    const copy = sources instanceof FileList ? [...sources] : sources;
    const settings = this.#importSettings();
    const run = async () => {
      const { stage } = await this.#start();
      if (signal.aborted) throw abortError();
      const onProgress = (/** @type {object} */ progress) => this.#emit('progress', progress);
      return stage.change({ sources: copy, adds, ...settings, signal, onProgress });
    };
    const change = this.#lastChange.then(run);
    this.#lastChange = change.catch(() => {});
    return change;
  }

  #importSettings() {
    const onSource = (/** @type {object} */ from) => this.#emit('source', from);
    return { encoding: this.#options.encoding, credentials: this.credentials, onSource };
  }

  /** Cancels any load, empties the scene and resets the camera. @returns {Promise<void>} */
  clear() {
    this.#displace.abort();
    this.#displace = new AbortController();
    const clearing = this.#lastChange.then(async () => {
      (await this.#start()).stage.clear();
      this.#parts.message.textContent = '';
    });
    this.#lastChange = clearing.catch(() => {});
    return clearing;
  }

  /** @param {Promise<Report>} change */
  async #announce(change) {
    try {
      const report = await change;
      this.#parts.message.textContent = '';
      this.#emit('load', report);
      return report;
    } catch (/** @type {any} */ error) {
      if (error.name !== 'AbortError') this.#emit('error', error);
      throw error;
    }
  }

  /** Decodes the textures again, after whatever load is under way has succeeded or failed. */
  #restoreTextures() {
    const stage = this.#running?.stage;
    const change = {
      sources: [],
      adds: true,
      ...this.#importSettings(),
      signal: new AbortController().signal,
      onProgress() {},
    };
    stage?.loseTextures();
    this.#restoring = this.#lastChange = this.#lastChange
      .then(() => (stage?.lacksTextures ? stage.change(change) : null))
      .catch(() => {});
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

  /** @param {Partial<Options>} options */
  set(options) {
    for (const [name, value] of Object.entries(options)) checkOption(name, value);
    const old = this.#options;
    this.#options = { ...old, ...options };
    this.#background = undefined;
    const { controls, up } = this.#options;
    this.#parts.canvas.dataset.controls = controls;
    if (controls !== old.controls) {
      this.#running?.releaseInput();
      if (this.shadowRoot?.pointerLockElement) document.exitPointerLock();
    }
    if ((up === 'z') !== (old.up === 'z')) {
      this.#running?.viewport.resetCamera();
      this.frame();
    }
    this.#redraw();
  }

  /** @param {number} factor */
  #changeSpeed(factor) {
    const [least, most] = OPTIONS.speed.range ?? [0, 0];
    this.set({ speed: Math.min(Math.max(this.#options.speed * factor, least), most) });
    this.#emit('options-change', this.options);
  }

  /** @returns {Camera} */
  get camera() {
    return this.#running?.viewport.camera ?? changeCamera(FIRST_CAMERA, this.#earlyCamera ?? {});
  }

  /** Any of its fields may be left out. */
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
    if (changes.eye || changes.target) this.#running.stage.keepsCamera = true;
  }

  /** Shows the whole scene from the present direction. */
  frame() {
    this.#running?.viewport.frame();
  }

  /**
   * Scales, turns and then moves one of the report's `models`. What is left out is undone.
   * @param {number} index
   * @param {{ position?: Vector, rotation?: Vector, scale?: Vector }} transform Degrees about X, Y, then Z.
   */
  place(index, { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] }) {
    const model = [...(this.#running?.stage.opened.models.values() ?? [])][index];
    if (!model) throw badArgument(`There is no model ${index}.`);
    if (!checkVector('scale', scale).every(Boolean)) throw badArgument('"scale" cannot be zero.');
    model.transform = Float64Array.of(
      ...checkVector('position', position),
      ...checkVector('rotation', rotation),
      ...scale,
    );
    this.#running?.viewport.painter.touch();
    this.#redraw();
  }

  /** Resolves when the present state has been drawn. @returns {Promise<void>} */
  async rendered() {
    const { viewport } = await this.#start();
    await this.#afterRestoring(() => viewport.draw());
  }

  /** @param {{ width?: number, height?: number, transparent?: boolean }} [options] */
  async screenshot(options = {}) {
    const { viewport } = this.#running ?? (await this.#start());
    const own = viewport.pixelSize;
    const { width = Math.round(((options.height ?? own.height) * own.width) / own.height) } =
      options;
    const { height = Math.round((width * own.height) / own.width) } = options;
    if (
      ![width, height].every(
        (side) => Number.isInteger(side) && side >= 1 && side <= MAX_SCREENSHOT_SIDE,
      )
    )
      throw badArgument(
        `A screenshot's sides must be whole numbers from 1 to ${MAX_SCREENSHOT_SIDE}.`,
      );
    const view = viewport.view(width, height);
    if (options.transparent) view.background = new Float32Array(4);
    return (await this.#afterRestoring(() => viewport.painter.capture(view))).convertToBlob();
  }

  /**
   * A picture that waited for a lost context would lack the textures, so it is made again.
   * @template T
   * @param {() => Promise<T>} makePicture
   */
  async #afterRestoring(makePicture) {
    for (;;) {
      const restoring = this.#restoring;
      await restoring;
      const picture = await makePicture();
      if (restoring === this.#restoring) return picture;
    }
  }

  /** Measures the open models, in file coordinates. @returns {Promise<{ area: number }>} */
  async inspect() {
    const { stage } = await this.#start();
    let area = 0;
    for (const model of [...stage.opened.models.values()])
      for (const { bytes } of model.chunks)
        area += (await getHub().call('compute', { name: 'measure', chunk: bytes.slice(0) })).area;
    return { area };
  }

  #redraw() {
    this.#running?.viewport.invalidate();
  }

  /** @param {string} type @param {unknown} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

if (!customElements.get('plinth-viewer')) customElements.define('plinth-viewer', PlinthViewer);
