// The camera as scripts see it: there before the engine is up, and with a home to go back to.
import { changeCamera, FIRST_CAMERA } from './camera.js';

/** @import { Camera } from './camera.js' */
/** @import { Engine } from './engine.js' */

export class Viewpoint {
  #engine;
  /** @type {Partial<Camera> | undefined} Assigned before the engine was up. */
  #early;
  /** @type {Camera | undefined} Where a script last put the camera, since the last load began. */
  #home;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @returns {Camera} */
  get camera() {
    return this.#engine.running?.viewport.camera ?? changeCamera(FIRST_CAMERA, this.#early ?? {});
  }

  /** @param {Partial<Camera>} changes */
  change(changes) {
    const { running } = this.#engine;
    const camera = changeCamera(this.camera, changes);
    if (!running) {
      this.#early = { ...this.#early, ...changes };
      return;
    }
    running.viewport.camera = camera;
    if (!changes.eye && !changes.target) return;
    running.stage.keepsCamera = true;
    this.#home = camera;
  }

  onRunning() {
    if (this.#early) this.change(this.#early);
  }

  /** A load frames its models, unless it `keepsCamera`, and keeps the lens. */
  onLoad(keepsCamera = false) {
    const { running } = this.#engine;
    this.forgetHome();
    this.#early &&= { fov: this.#early.fov, projection: this.#early.projection };
    if (running) running.stage.keepsCamera = keepsCamera;
  }

  forgetHome() {
    this.#home = undefined;
  }

  reset() {
    if (this.#home) return this.change(this.#home);
    this.#engine.running?.viewport.resetCamera();
    this.#engine.running?.viewport.frame();
  }
}
