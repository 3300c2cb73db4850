// Decides what a viewer's GPU does next, one thing at a time: a task, an upload, or the picture
// that is due on screen.
import { abortError } from '../loader/errors.js';
import { ContextWatch } from './context-watch.js';
import { BEST, Easel, FULL, HURRIED } from './easel.js';

/** @import { View } from './easel.js' */
/** @import { Gpu } from './gpu.js' */
/** @import { Mirror } from './mirror.js' */
/** @import { Model, Scene } from './scene.js' */
/**
 * @typedef {object} PainterListener
 * @property {() => void} onWantsFull The camera has stopped on something that the full engine draws better.
 * @property {() => void} onLost The context has gone, and the textures with it.
 * @property {() => Promise<unknown> | undefined} onRestored Gives the decoding of textures, if any.
 * @property {() => Promise<unknown> | undefined} onPicture Gives work that still needs the context.
 */
/** @typedef {{ run: (easel: Easel) => Promise<unknown>, resolve: (value: any) => void, reject: (error: unknown) => void }} Task */

/** A picture this quick is shown without waiting for the GPU to finish it. */
const QUICK_MS = 20;
const REST_MS = 150;

export class Painter {
  /** Set while files are being opened. */
  loading = false;
  /** Whether the full engine would draw the last picture better. */
  wantsFull = false;

  #gpu;
  #scene;
  #easel;
  #context;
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
    this.#easel = new Easel(gpu, scene);
    this.#screenView = screenView;
    this.#listener = listener;
    this.#context = new ContextWatch(gpu, {
      onLost: () => this.#forget(),
      onRestored: () => this.#resume(),
      onAbandoned: () => this.#close(),
    });
    this.#context.start();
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
    return this.enqueue(() => this.#show(FULL, () => Boolean(signal?.aborted)), signal);
  }

  /** Resolves when the present state is on screen, with as much detail as is quick. */
  async glimpse() {
    if (this.#gpu.lease.isOnScreen) await this.enqueue(() => this.#show(HURRIED));
  }

  /**
   * Asks the engine about a model in the last picture. Null if it does not have that model.
   * @param {string} name
   * @param {Model} model
   * @param {object} request
   */
  probe(name, model, request) {
    const { mirror } = this.#easel;
    const object = mirror.slotOf(model);
    if (object === undefined || !this.#shown) return null;
    return this.#gpu.call(name, { ...this.#shown, object, pageIn: mirror.pageIn, ...request });
  }

  /** @param {import('../wasm/module.js').WasmModule} wasm */
  changeEngine(wasm) {
    return this.run((mirror) => {
      mirror.changeEngine(wasm);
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
    return this.enqueue(async ({ mirror }) => job(mirror));
  }

  /**
   * Like `run`, for a job that draws. It is run again if it loses the context.
   * @template T
   * @param {(easel: Easel) => Promise<T>} run
   * @param {AbortSignal} [signal]
   * @returns {Promise<T>}
   */
  enqueue(run, signal) {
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
    while (!this.#context.isLost && this.#hasWork) {
      const [task, easel] = [this.#tasks.shift(), this.#easel];
      try {
        if (!this.#gpu.gl) await this.#wake();
        if (this.#stale) await this.#upload(easel);
        if (task) this.#holdsShown = false;
        const result = await easel.wait(task ? task.run(easel) : this.#showDue());
        task?.resolve(result);
      } catch (error) {
        // What a lost context broke off is done again when the context is back.
        this.#context.isLost = this.#gpu.isLost;
        if (easel.isLost) this.#tasks.unshift(...(task ? [task] : []));
        else if (task) task.reject(error);
        else reportError(error);
      }
    }
    this.#working = false;
    this.#gpu.lease.review();
  }

  /** @param {Easel} easel */
  async #upload(easel) {
    this.#stale = false;
    // An upload behind a long picture would block the page until that is drawn. During a load, other
    // uploads are ahead of the picture, so its own cost says too little.
    const mayBeLong = this.loading || this.#lastCost > QUICK_MS;
    if (this.#gpu.isBehind && mayBeLong) await easel.wait(this.#gpu.catchUp());
    await easel.upload();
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
    const { milliseconds, final, wantsFull } = this.#easel.begin(view, { quality });
    this.wantsFull = wantsFull > 0;
    this.#lastCost = milliseconds;
    // Refining keeps the GPU behind throughout, and must not keep the camera from moving.
    this.#framesAhead = this.#gpu.isBehind && quality !== BEST ? this.#framesAhead + 1 : 1;
    if (!(await this.#easel.finish(milliseconds > QUICK_MS, givesWay))) return this.#refineAtRest();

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
      await this.enqueue(async (easel) => {
        const { width, height } = this.#screenView();
        ({ begun } = this.#gpu.call('begin_rehearsal', { step, width, height }));
        if (begun) await easel.finish(true, () => this.loading && this.#tasks.length);
      });
    }
  }

  /** Gives the context up and leaves a still, unless more work comes in the meantime. */
  async park() {
    const takeStill = () => this.#show(BEST).then(() => this.#gpu.takeStill(true));
    const isSeen = !this.#gpu.lease.isRemoved && !this.#context.isLost;
    const still = isSeen ? await this.enqueue(takeStill).catch(reportError) : undefined;
    const shown = this.#shown;
    await this.#afterPicture;
    if (this.isIdle && shown === this.#shown) this.#close(still ?? undefined);
  }

  /** @param {HTMLCanvasElement} [still] */
  #close(still) {
    this.#gpu.close(still);
    this.#forget();
    this.#context.isLost = false;
    // Without a still, it draws as soon as it can be seen.
    this.#due = null;
    if (!still) this.hurry();
  }

  async #wake() {
    await this.#gpu.lease.take();
    this.#due = null; // Should there be no context, asking again at once would not help.
    this.#gpu.open();
    this.#context.start();
    this.#isVeiled = true;
    // The still is better than no picture, or one without textures.
    Promise.resolve(this.#resume()).then(() => {
      this.#isVeiled = false;
      this.hurry();
    });
  }

  #forget() {
    this.#holdsShown = false;
    clearTimeout(this.#restTimer);
    this.#easel.close();
    this.#easel = new Easel(this.#gpu, this.#scene);
    this.#listener.onLost();
  }

  #resume() {
    this.touch();
    this.hurry();
    return this.#listener.onRestored();
  }
}
