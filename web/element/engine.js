// Starts what a viewer draws with: the small engine, and on first need the features of full/, with
// engine-full.wasm in its place.
import { PlinthError } from '../loader/errors.js';
import { compile } from '../wasm/compile.js';
import { WasmModule } from '../wasm/module.js';
import { ASSETS } from './assets.js';
import { Gpu } from './gpu.js';
import { countViewers, getHub } from './hub.js';
import { forwardInput } from './input.js';
import { Lease } from './lease.js';
import { needsFeatures } from './options.js';
import { Scene } from './scene.js';
import { Stage } from './stage.js';
import { Viewport } from './viewport.js';

/** @import { Changes } from './changes.js' */
/** @import { Features } from './full/features.js' */
/** @import { Workshop } from './full/types.js' */
/** @typedef {Pick<Workshop, 'host' | 'shadow' | 'emit' | 'choose'>} Owner */
/** @typedef {Pick<Workshop, 'gpu' | 'scene' | 'stage' | 'viewport'>} Running */

/** @param {Error} error */
const startFailure = (error) =>
  error instanceof PlinthError
    ? error
    : new PlinthError({ code: 'start-failed', message: error.message });

export class Engine {
  /** @type {Running | undefined} */
  running;
  /** @type {Promise<Features> | undefined} Set once the features have been asked for. */
  equipping;

  #owner;
  #changes;
  #onRunning;
  #lease = new Lease();
  /** @type {Promise<Running> | undefined} */
  #starting;

  /** @param {Owner} owner @param {Changes} changes @param {() => void} onRunning Called before the first picture. */
  constructor(owner, changes, onRunning) {
    this.#owner = owner;
    this.#changes = changes;
    this.#onRunning = onRunning;
    countViewers(1);
    owner.shadow.hotspots.addEventListener('slotchange', () => this.equipIfNeeded());
  }

  /** Out of the page, a viewer holds on to neither a context nor the hub. @param {boolean} isRemoved */
  setRemoved(isRemoved) {
    if (isRemoved !== this.#lease.isRemoved) countViewers(isRemoved ? -1 : 1);
    this.#lease.isRemoved = isRemoved;
    if (isRemoved) this.#lease.review();
  }

  /** @param {boolean} isOnScreen */
  setOnScreen(isOnScreen) {
    this.#lease.isOnScreen = isOnScreen;
    if (isOnScreen) this.running?.viewport.resume();
  }

  start() {
    return (this.#starting ??= this.#start().catch((error) => {
      this.#owner.shadow.message.textContent = error.message;
      this.#lease.giveBack();
      throw startFailure(error);
    }));
  }

  async #start() {
    const { host, shadow, emit, choose } = this.#owner;
    const hub = getHub();
    const gpu = await Gpu.create(shadow.surface, this.#lease);
    const scene = new Scene();
    const viewport = new Viewport(gpu, scene, {
      options: () => host.options,
      background: () => shadow.background,
      onCameraChange: (camera, byUser) => {
        stage.simplifier.consider();
        emit('camera-change', { camera, byUser });
      },
      onWantsFull: () => this.equipIfAble(),
      onLost: () => stage.loseTextures(),
      onRestored: () => this.#changes.restoreTextures(stage),
      onPicture: () => scene.features?.onPicture(),
    });
    /** @type {Stage} */
    const stage = new Stage(gpu, scene, viewport, () => this.equip());
    forwardInput(host, shadow, viewport, choose);
    this.running = { gpu, scene, stage, viewport };
    this.#onRunning();
    this.equipIfNeeded();
    viewport.invalidate();
    viewport.painter.rehearse();
    await hub.started;
    // A viewer without a source is waiting for someone's files, which may be large.
    // In a frame it is an embed, which fetches nothing ahead of need.
    if (!host.hasAttribute('src'))
      hub.call('prepare', { mayFetch: top === self }).then(
        (isIdle) => isIdle && this.#lease.isSole && this.equipIfAble(),
        () => {},
      );
    return this.running;
  }

  equip() {
    return (this.equipping ??= this.#equip().catch((error) => {
      this.equipping = undefined;
      throw startFailure(error);
    }));
  }

  async #equip() {
    const running = await this.start();
    const { scene, viewport } = running;
    /** @type {[typeof import('./full/features.js'), WebAssembly.Module]} */
    const [{ factory, Features }, module] = await Promise.all([
      import(ASSETS.full),
      compile(ASSETS.fullEngine),
    ]);
    await viewport.painter.changeEngine(await WasmModule.create(factory, module));
    const features = (scene.features = new Features({
      ...this.#owner,
      ...running,
      getHub,
      withTextures: (work) => this.#changes.withTextures(work),
    }));
    features.onOpened();
    features.onOptions();
    viewport.painter.touch();
    viewport.invalidate();
    if (!scene.models.size) viewport.painter.rehearse();
    return features;
  }

  /** For what the small engine draws too, if less well. */
  equipIfAble() {
    return this.equip().catch(() => {});
  }

  equipIfNeeded() {
    const { host, shadow, emit } = this.#owner;
    const isNeeded = needsFeatures(host.options) || shadow.hotspots.assignedElements().length;
    if (isNeeded && this.running) this.equip().catch((error) => emit('error', error));
  }
}
