// Does all GPU work, one thing at a time: uploads, pictures on screen, and screenshots.
import { abortError } from '../loader/errors.js';
import { dropContext } from './gpu.js';
import { Mirror } from './mirror.js';
import { nextTask } from './waiting.js';

/** @import { Gpu } from './gpu.js' */
/** @import { Model, Scene } from './scene.js' */
/**
 * A request for pl_begin_picture, which also has the options.
 * @typedef {object} View
 * @property {Float64Array} camera
 * @property {number} width
 * @property {number} height
 * @property {number} pixelRatio
 * @property {Float32Array} background
 * @property {boolean} unlit
 */
/**
 * @typedef {object} PainterListener
 * @property {() => void} onWantsFull The camera has stopped on something that the full engine draws better.
 * @property {() => void} onLost The context has gone, and the textures with it.
 * @property {() => Promise<unknown> | undefined} onRestored Gives the decoding of textures, if any.
 * @property {() => Promise<unknown> | undefined} onPicture Gives work that still needs the context.
 */
/** @typedef {{ run: () => Promise<unknown>, resolve: (value: any) => void, reject: (error: unknown) => void }} Task */

const UPLOAD_SLICE_MS = 8;
/** A picture this quick is shown without waiting for the GPU to finish it. */
const QUICK_MS = 20;
const REST_MS = 150;
/** Frames that lose their contexts to one another wait a growing, random multiple of this. */
const RETRY_MS = 1000;
const TILE_SIZE = 2048;
/** pl_quality of src/render/renderer.h. */
const [HURRIED, FULL, BEST] = [0, 1, 2];

export class Painter {
  /** Set while files are being opened. */
  loading = false;
  /** Whether the full engine would draw the last picture better. */
  wantsFull = false;

  #gpu;
  #scene;
  #mirror;
  #screenView;
  #listener;

  #working = false;
  #stale = false;
  /** @type {'hurried' | 'refined' | null} The picture that is due on screen. */
  #due = null;
  #hurrying = false;
  #framesAhead = 0;
  /** How long the last picture on screen was expected to take. */
  #lastCost = 0;
  /** @type {Task[]} */
  #tasks = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  #lost = false;
  #retries = 0;
  /** Set while a new context's canvas is not fit to be seen. */
  #isVeiled = false;
  /** @type {View | undefined} The last picture on screen. */
  #shown;
  /** Whether the engine still holds that picture. */
  #holdsShown = false;
  /** @type {Promise<unknown> | undefined} */
  #afterPicture;

  /**
   * @param {Gpu} gpu
   * @param {Scene} scene
   * @param {() => View} screenView Asked just before each picture, when the scene is in the engine.
   * @param {PainterListener} listener
   */
  constructor(gpu, scene, screenView, listener) {
    this.#gpu = gpu;
    this.#scene = scene;
    this.#mirror = new Mirror(gpu, scene);
    this.#screenView = screenView;
    this.#listener = listener;
    this.#watchContext();
    gpu.lease.tenant = this;
    gpu.lease.review();
  }

  get isIdle() {
    return !this.#working && !this.loading && !this.#tasks.length;
  }

  /** Whether another hurried picture now would only queue up behind the last. */
  get isSaturated() {
    const { isBehind, lease } = this.#gpu;
    const isQueued = this.#hurrying || this.#due === 'hurried' || lease.isEnding;
    return isQueued || (isBehind && this.#framesAhead > 1);
  }

  /** Changes alone bring no context back, and nothing is drawn off screen unless it is asked for. */
  get #hasWork() {
    const { gl, lease } = this.#gpu;
    return this.#tasks.length || (this.#stale && gl) || (this.#due && lease.isOnScreen);
  }

  /** The scene has changed. This alone draws nothing. */
  touch() {
    this.#stale = true;
    this.#work();
  }

  /** Draws now, with less detail if need be, and again in full once nothing more has come. */
  hurry() {
    this.#due = 'hurried';
    this.#work();
  }

  /** Resolves when the present state is on screen at full detail. @param {AbortSignal} [signal] */
  draw(signal) {
    return this.#enqueue(() => this.#show(FULL, () => Boolean(signal?.aborted)), signal);
  }

  /** Resolves when the present state is on screen, with as much detail as is quick. */
  async glimpse() {
    if (this.#gpu.lease.isOnScreen) await this.#enqueue(() => this.#show(HURRIED));
  }

  /**
   * Asks the engine about a model in the last picture. Null if it does not have that model.
   * @param {string} name
   * @param {Model} model
   * @param {object} request
   */
  probe(name, model, request) {
    const { pageIn } = this.#mirror;
    const object = this.#mirror.slotOf(model);
    if (object === undefined || !this.#shown) return null;
    return this.#gpu.call(name, { ...this.#shown, object, pageIn, ...request });
  }

  /** @param {import('../wasm/module.js').WasmModule} wasm */
  changeEngine(wasm) {
    return this.run(() => {
      this.#mirror.changeEngine(wasm);
      this.#stale = true;
    });
  }

  /**
   * Runs `job` between pictures, when the engine has a context and the whole scene.
   * @template T
   * @param {(mirror: Mirror) => T} job
   * @returns {Promise<T>}
   */
  run(job) {
    return this.#enqueue(async () => job(this.#mirror));
  }

  /** @param {View} view @returns {Promise<OffscreenCanvas>} */
  capture(view) {
    return this.#enqueue(async () => {
      const canvas = new OffscreenCanvas(view.width, view.height);
      const context = canvas.getContext('2d', { willReadFrequently: true });
      for (let y = 0; y < view.height; y += TILE_SIZE) {
        for (let x = 0; x < view.width; x += TILE_SIZE) {
          const [width, height] = [
            Math.min(TILE_SIZE, view.width - x),
            Math.min(TILE_SIZE, view.height - y),
          ];
          this.#begin(view, {
            tile: Int32Array.of(x, y, width, height),
            offscreen: true,
            quality: BEST,
          });
          await this.#finish(true);
          const { pixels } = this.#gpu.call('read_picture');
          context?.putImageData(
            new ImageData(new Uint8ClampedArray(pixels), width),
            x,
            view.height - y - height,
          );
        }
      }
      return canvas;
    });
  }

  /** @param {Task['run']} run @param {AbortSignal} [signal] @returns {Promise<any>} */
  #enqueue(run, signal) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(abortError());
      signal?.addEventListener('abort', () => reject(abortError()));
      this.#gpu.lease.usedAt = performance.now();
      this.#tasks.push({ run, resolve, reject });
      this.#work();
    });
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    await null; // Lets the caller finish its changes.
    while (!this.#lost && this.#hasWork) {
      const [task, mirror] = [this.#tasks.shift(), this.#mirror];
      try {
        if (!this.#gpu.gl) await this.#wake();
        if (this.#stale) await this.#update();
        if (task) this.#holdsShown = false;
        const result = await (task ? task.run() : this.#showDue());
        this.#check(mirror);
        task?.resolve(result);
      } catch (error) {
        // What a lost context broke off is done again when the context is back.
        this.#lost = Boolean(this.#gpu.gl?.isContextLost());
        if (this.#lost || mirror !== this.#mirror) this.#tasks.unshift(...(task ? [task] : []));
        else if (task) task.reject(error);
        else reportError(error);
      }
    }
    this.#working = false;
    this.#gpu.lease.review();
  }

  /** Throws if the context was lost since `mirror` was made. @param {Mirror} mirror */
  #check(mirror) {
    if (mirror !== this.#mirror || this.#gpu.gl?.isContextLost())
      throw new Error('The context was lost');
  }

  /** @param {Promise<unknown>} promise */
  async #wait(promise) {
    const mirror = this.#mirror;
    await promise;
    this.#check(mirror);
  }

  async #update() {
    this.#stale = false;
    // An upload behind a long picture would block the page until that is drawn.
    if (this.#gpu.isBehind && this.#lastCost > QUICK_MS) await this.#wait(this.#gpu.catchUp());
    let since = performance.now();
    for (const isHeavy of this.#mirror.update()) {
      if (!isHeavy && performance.now() - since < UPLOAD_SLICE_MS) continue;
      await this.#wait(isHeavy ? this.#gpu.catchUp() : nextTask());
      since = performance.now();
    }
  }

  /** @param {View} view @param {object} more */
  #begin(view, more) {
    const tile = Int32Array.of(0, 0, view.width, view.height);
    return this.#gpu.call('begin_picture', { ...view, tile, pageIn: this.#mirror.pageIn, ...more });
  }

  /**
   * Draws the picture that was begun.
   * @param {boolean} wait For the GPU, also after the last slice.
   * @param {() => unknown} [givesWay] Asked between slices; if so, it stops and gives false.
   */
  async #finish(wait, givesWay) {
    for (;;) {
      const { done } = this.#gpu.call('continue_picture', this.#mirror);
      const caughtUp = this.#gpu.catchUp();
      if (done && !wait) return true;
      await this.#wait(caughtUp);
      if (done) return true;
      if (givesWay?.()) return false;
    }
  }

  async #showDue() {
    if (!this.#due || !this.#gpu.lease.isOnScreen) return;
    this.#hurrying = this.#due === 'hurried';
    try {
      const isNeededElsewhere = () =>
        this.#due || this.#tasks.length || this.#stale || this.loading;
      await (this.#hurrying ? this.#show(HURRIED) : this.#show(BEST, isNeededElsewhere));
    } finally {
      this.#hurrying = false;
    }
  }

  /** @param {number} quality @param {() => unknown} [givesWay] */
  async #show(quality, givesWay) {
    this.#due = null;
    clearTimeout(this.#restTimer);
    const view = this.#screenView();
    // Refining should not show as a jump, so the old picture fades into the new.
    const before = quality === BEST && this.#holdsShown ? this.#gpu.takeStill() : undefined;
    this.#holdsShown = false;
    const { milliseconds, final, wantsFull } = this.#begin(view, { quality });
    this.wantsFull = wantsFull > 0;
    this.#lastCost = milliseconds;
    this.#framesAhead = this.#gpu.isBehind ? this.#framesAhead + 1 : 1;
    if (!(await this.#finish(milliseconds > QUICK_MS, givesWay))) return this.#refineAtRest();

    // Resizing clears the canvas, so it waits until there is something to show.
    const canvas = /** @type {HTMLCanvasElement} */ (this.#gpu.canvas);
    if (canvas.width !== view.width || canvas.height !== view.height)
      Object.assign(canvas, { width: view.width, height: view.height });
    this.#gpu.call('present_picture');
    if (!this.#isVeiled) this.#gpu.reveal();
    this.#gpu.fadeFrom(before);
    this.#shown = view;
    this.#holdsShown = true;
    this.#afterPicture = this.#listener.onPicture();
    if (!final || (wantsFull && quality !== BEST)) this.#refineAtRest();
  }

  #refineAtRest() {
    this.#restTimer = setTimeout(() => {
      // A load has better uses for the machine, and ends with a picture of its own.
      if (this.loading) return;
      if (this.wantsFull) this.#listener.onWantsFull();
      this.#due ??= 'refined';
      this.#work();
    }, REST_MS);
  }

  /** Compiles the usual shaders while nothing is due. Several viewers would only be held up. */
  async rehearse() {
    for (
      let step = 0, begun = true;
      begun && this.#gpu.lease.isSole && !(step && this.loading);
      step++
    ) {
      await this.#enqueue(async () => {
        const { width, height } = this.#screenView();
        ({ begun } = this.#gpu.call('begin_rehearsal', { step, width, height }));
        if (begun) await this.#finish(true);
      });
    }
  }

  /** Gives the context up and leaves a still, unless more work comes in the meantime. */
  async park() {
    const takeStill = () => this.#show(BEST).then(() => this.#gpu.takeStill(true));
    const isSeen = !this.#gpu.lease.isRemoved && !this.#lost;
    const still = isSeen ? await this.#enqueue(takeStill).catch(reportError) : undefined;
    const shown = this.#shown;
    await this.#afterPicture;
    if (this.isIdle && shown === this.#shown) this.#close(still);
  }

  /** @param {HTMLCanvasElement} [still] */
  #close(still) {
    this.#gpu.close(still);
    this.#forget();
    this.#lost = false;
    // Without a still, it draws as soon as it can be seen.
    this.#due = null;
    if (!still) this.hurry();
  }

  async #wake() {
    await this.#gpu.lease.take();
    this.#due = null; // Should there be no context, asking again at once would not help.
    this.#gpu.open();
    this.#watchContext();
    this.#isVeiled = true;
    // The still is better than no picture, or one without textures.
    Promise.resolve(this.#resume()).then(() => {
      this.#isVeiled = false;
      this.hurry();
    });
  }

  #watchContext() {
    const { canvas, gl, lease } = this.#gpu;
    const isOurs = () => gl === this.#gpu.gl;
    /** @param {boolean} mayComeBack */
    const lose = (mayComeBack) => {
      this.#lost = true;
      this.#forget();
      if (mayComeBack) return;
      lease.isCrowded = true;
      const wait = RETRY_MS * ++this.#retries * (1 + Math.random());
      setTimeout(() => isOurs() && this.#lost && this.#close(), wait);
    };
    // It went while the engine was starting, when no one was there to ask for it back.
    if (gl?.isContextLost()) queueMicrotask(() => lose(false));
    canvas?.addEventListener('webglcontextlost', (event) => {
      if (!isOurs()) return;
      event.preventDefault(); // Asks for it back.
      // That of a frame probably went to another, and stays away while that one keeps it.
      lose(window === top);
    });
    canvas?.addEventListener('webglcontextrestored', () => {
      if (!isOurs()) return dropContext(gl);
      this.#gpu.open();
      this.#lost = false;
      this.#resume();
    });
  }

  #forget() {
    this.#holdsShown = false;
    clearTimeout(this.#restTimer);
    this.#gpu.call('close_context');
    this.#mirror = new Mirror(this.#gpu, this.#scene);
    this.#listener.onLost();
  }

  #resume() {
    this.touch();
    this.hurry();
    return this.#listener.onRestored();
  }
}
