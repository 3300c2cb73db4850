// Drives the engine's input and camera, which need no GL.
import { packCamera, unpackCamera } from '../../web/element/camera.js';
import { WasmModule } from '../../web/wasm/module.js';
import { subtract, unit } from './geometry.js';

/** In the order of pl_key in src/scene/input.h. */
const KEYS = 'forward back left right up down turnLeft turnRight turnUp turnDown'.split(' ');

export const BUTTON = { primary: 0, middle: 1, secondary: 2 };
export const VIEWPORT = { width: 800, height: 600 };

export class Steering {
  #wasm;

  /** An engine of its own with an empty scene, which counts as one unit across. */
  static async create({ factory, module }) {
    const steering = new Steering();
    steering.#wasm = await WasmModule.create(factory, module);
    return steering;
  }

  get camera() {
    return unpackCamera(new Float64Array(this.#wasm.call('get_camera').camera));
  }

  set camera(camera) {
    this.#wasm.call('set_camera', { camera: packCamera(camera) });
  }

  /** Of the view, with unit length. */
  get direction() {
    return unit(subtract(this.camera.target, this.camera.eye));
  }

  press(id, [x, y], { button = BUTTON.primary, ctrl = false } = {}) {
    this.#wasm.call('press_pointer', { id, x, y, button, ctrl });
  }

  move(id, [x, y]) {
    this.#wasm.call('move_pointer', { id, x, y });
  }

  lift(id) {
    this.#wasm.call('lift_pointer', { id });
  }

  drag(by, options) {
    this.press(1, [0, 0], options);
    this.move(1, by);
    this.lift(1);
  }

  moveLocked([x, y]) {
    this.#wasm.call('move_locked_pointer', { x, y });
  }

  wheel(pixels, [x, y]) {
    this.#wasm.call('turn_wheel', { pixels, x, y });
  }

  key(name, down, time) {
    this.#wasm.call('change_key', { key: KEYS.indexOf(name), down, time });
  }

  loseFocus(time) {
    this.#wasm.call('release_input', { time });
  }

  /** Applies the input up to `time`, and gives whether it moved the camera. */
  frame(time = 0, settings = {}) {
    return this.#wasm.call('steer', { ...VIEWPORT, speed: 1, time, ...settings }).moved > 0;
  }
}
