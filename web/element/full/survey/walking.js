// `controls=walk`. The walker itself is the engine's.
import { create, Overlay } from './overlay.js';

/** @import { Mirror } from '../../mirror.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Sections } from './sections.js' */

/** A thumb at rest wobbles this much, as a share of a stick's travel. */
const DEAD_ZONE = 0.12;

/** @param {string} side @param {(x: number, y: number) => void} onTilt Each from -1 to 1. */
function createStick(side, onTilt) {
  const stick = create('div', `stick ${side}`, { part: 'stick', ariaHidden: 'true' });
  const thumb = stick.appendChild(create('div', 'thumb'));
  /** @param {number} x @param {number} y */
  const tilt = (x, y) => {
    const length = Math.hypot(x, y) || 1;
    const reach = Math.min(length, 1);
    thumb.style.translate = `${(60 * x * reach) / length}% ${(60 * y * reach) / length}%`;
    const gain = Math.max(reach - DEAD_ZONE, 0) / (1 - DEAD_ZONE) / length;
    onTilt(x * gain, y * gain);
  };
  const follow = (/** @type {PointerEvent} */ { pointerId, offsetX, offsetY }) => {
    const radius = stick.clientWidth / 2;
    if (stick.hasPointerCapture(pointerId)) tilt(offsetX / radius - 1, offsetY / radius - 1);
  };
  stick.addEventListener('pointerdown', (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener('pointermove', follow);
  stick.addEventListener('lostpointercapture', () => tilt(0, 0));
  return stick;
}

export class Walking {
  #workshop;
  #sections;
  /** @type {Mirror | undefined} */
  #mirror;
  /** @type {Model | undefined} The first model, from when walking was chosen with it open. */
  #ground;
  #hasEntered = false;
  /** The left one, then the right one. */
  #sticks = new Float64Array(4);
  /** @type {HTMLElement | undefined} */
  #layer;

  /** @param {Workshop} workshop @param {Sections} sections */
  constructor(workshop, sections) {
    this.#workshop = workshop;
    this.#sections = sections;
  }

  get #request() {
    const { eyeHeight } = this.#workshop.host.options;
    return { eyeHeight, cuts: this.#sections.cuts, pageIn: this.#mirror?.pageIn };
  }

  /** More of the request for pl_steer. */
  get steering() {
    const walking = this.#hasEntered && !this.#workshop.viewport.follows;
    return walking ? { ...this.#request, walking, sticks: this.#sticks } : {};
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    this.#mirror = mirror;
    if (this.#hasEntered) this.#workshop.gpu.call('forget_surroundings');
  }

  onOpened() {
    this.onOptions();
  }

  onOptions() {
    const { host, stage } = this.#workshop;
    const [ground] = host.options.controls === 'walk' ? stage.opened.models.values() : [];
    if (ground === this.#ground) return;
    this.#ground = ground;
    this.#hasEntered = false;
    this.#sticks.fill(0);
    if (ground) this.#enter(ground);
    if (ground || this.#layer) (this.#layer ??= this.#createSticks()).hidden = !ground;
  }

  /** @param {Model} ground */
  #enter(ground) {
    const { gpu, stage, viewport } = this.#workshop;
    viewport.painter.touch();
    viewport.painter.run((mirror) => {
      if (ground !== this.#ground) return;
      this.#mirror = mirror;
      gpu.call('enter_walk', { ...this.#request, placed: stage.keepsCamera });
      this.#hasEntered = true;
      viewport.follows = false;
      viewport.invalidate();
    });
  }

  #createSticks() {
    const { shadow, viewport } = this.#workshop;
    const layer = new Overlay(this.#workshop).addLayer('sticks');
    const stickFor = (/** @type {string} */ side, /** @type {number} */ index) =>
      createStick(side, (x, y) => {
        this.#sticks.set([x, y], 2 * index);
        viewport.invalidate();
      });
    layer.append(...['left', 'right'].map(stickFor));
    // Also on a laptop, whose main pointer is no finger, once its screen is touched.
    shadow.surface.addEventListener('pointerdown', ({ pointerType }) =>
      layer.classList.toggle('touched', pointerType === 'touch'),
    );
    return layer;
  }
}
