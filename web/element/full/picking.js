// What is under a point of the element, and the `pick` event.
import { badArgument } from '../options.js';

/** @import { Vector } from '../../loader/types.js' */
/** @import { Workshop } from './types.js' */
/**
 * @typedef {object} Pick
 * @property {Vector} point
 * @property {Vector | null} normal Of the side that is seen; null for a line or a point.
 * @property {number} model Its index in the report's `models`.
 * @property {number} part As `hide` and `select` take it.
 * @property {number} material Likewise.
 * @property {boolean} snapped Whether `point` is a vertex.
 */

const SNAP_PIXELS = 10;
/** A press that strays further, in pixels, is a drag. */
const [MOUSE_SLOP, TOUCH_SLOP] = [4, 10];

/** Adding zero turns -0 into 0. @param {ArrayBuffer} buffer */
export const vectorOf = (buffer) =>
  /** @type {Vector} */ (Array.from(new Float64Array(buffer), (number) => number + 0));

/**
 * Reports each press of the primary button or of one finger that was no drag.
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => void} onTap
 */
export function watchTaps(surface, onTap) {
  /** @type {PointerEvent | null} */
  let press = null;
  surface.addEventListener('pointerdown', (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  surface.addEventListener('pointermove', ({ x, y, pointerType }) => {
    const slop = pointerType === 'mouse' ? MOUSE_SLOP : TOUCH_SLOP;
    if (press && Math.hypot(x - press.x, y - press.y) > slop) press = null;
  });
  surface.addEventListener('pointerup', (event) => {
    if (press?.pointerId === event.pointerId) onTap(event);
    press = null;
  });
}

export class Picking {
  /** @type {((event: PointerEvent) => void) | null} A tool that takes the clicks for itself. */
  tool = null;

  #workshop;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
    watchTaps(workshop.shadow.surface, (event) => (this.tool ?? this.#announce)(event));
  }

  /** A locked pointer aims with the middle of the view. @param {MouseEvent} event */
  placeOf({ offsetX, offsetY }) {
    const { host, viewport } = this.#workshop;
    const { width, height } = viewport.size;
    const isLocked = host.shadowRoot?.pointerLockElement;
    return isLocked ? { x: width / 2, y: height / 2 } : { x: offsetX, y: offsetY };
  }

  #announce = async (/** @type {PointerEvent} */ event) => {
    const { x, y } = this.placeOf(event);
    const { shiftKey, ctrlKey, metaKey, altKey } = event;
    const hit = await this.pick(x, y);
    this.#workshop.emit('pick', { hit, x, y, shiftKey, ctrlKey, metaKey, altKey });
  };

  /**
   * @param {number} x
   * @param {number} y
   * @param {{ snap?: boolean | number }} [options]
   * @returns {Promise<Pick | null>}
   */
  async pick(x, y, { snap = false } = {}) {
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw badArgument('"x" and "y" must be finite numbers.');
    const pixels = snap === true ? SNAP_PIXELS : snap === false ? 0 : snap;
    if (!(Number.isFinite(pixels) && pixels >= 0 && pixels <= 50))
      throw badArgument('"snap" must be true, false, or from 0 to 50 pixels.');
    const { gpu, host, scene, viewport } = this.#workshop;
    return viewport.painter.run((mirror) => {
      const { size } = viewport;
      if (x < 0 || y < 0 || x > size.width || y > size.height) return null;
      const { cullBackFaces } = host.options;
      const [cuts, { pageIn }] = [scene.features?.sections.cuts, mirror];
      const request = { ...size, x, y, snap: pixels, cullBackFaces, cuts, pageIn };
      const { point, normal, object, part, material, snapped } = gpu.call('pick_point', request);
      const listings = scene.features?.parts.catalog.listings ?? [];
      const model = listings.findIndex((each) => mirror.slotOf(each.model) === object);
      if (!point || model < 0) return null;
      return {
        point: vectorOf(point),
        normal: normal ? vectorOf(normal) : null,
        model,
        part: listings[model].first.parts + part,
        material: listings[model].first.materials + material,
        snapped: Boolean(snapped),
      };
    });
  }
}
