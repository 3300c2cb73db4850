// Section planes.
import { resolveBackground } from '../../background.js';
import { vectorOf } from '../picking.js';
import { inSteps } from '../slices.js';
import { Overlay } from './overlay.js';
import { SectionHandles } from './section-handles.js';
import { checkSections } from './section-requests.js';
import { Subject } from './subject.js';

/** @import { Mirror } from '../../mirror.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Section, SectionRequest } from './types.js' */
/**
 * `section` is a pl_section: point, normal, and the direction of its frame.
 * @typedef {Omit<Section, 'point' | 'normal' | 'range'> & { section: ArrayBuffer, rgb: Float32Array }} Plane
 */

const VECTOR_BYTES = 24;

/** @param {ArrayBuffer} section @param {number} index */
const vectorIn = (section, index) =>
  vectorOf(section.slice(index * VECTOR_BYTES, (index + 1) * VECTOR_BYTES));

export class Sections {
  #workshop;
  #handles;
  #subject = new Subject();
  /** @type {Plane[]} */
  #planes = [];
  #hasProfiles = false;
  /** Counts the calls of `set`, so that the newest wins. */
  #calls = 0;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
    this.#handles = new SectionHandles(new Overlay(workshop), {
      move: (index, move) => this.#move(index, move),
      flip: (index) => this.#flip(index),
    });
  }

  get #inForce() {
    return this.#planes.filter(({ enabled }) => enabled);
  }

  /** What C takes as the request's `cuts`. */
  get cuts() {
    return this.#inForce.map(({ section }) => section.slice(0, 2 * VECTOR_BYTES));
  }

  /** @returns {Section[]} */
  get #described() {
    return this.#planes.map(({ section, enabled, caps, handles, color }) => {
      const { range } = this.#workshop.gpu.call('frame_section', { section });
      const [least, most] = range ? new Float64Array(range) : [0, 0];
      const [point, normal] = [vectorIn(section, 0), vectorIn(section, 1)];
      return { point, normal, enabled, caps, handles, color, range: [least, most] };
    });
  }

  list() {
    return this.#workshop.viewport.painter.run(() => this.#described);
  }

  /** @param {SectionRequest[]} requests */
  async set(requests) {
    const { gpu, viewport } = this.#workshop;
    const [checked, call] = [checkSections(requests), ++this.#calls];
    const apply = () => (call === this.#calls ? this.#replace(checked) : this.#described);
    // The middle of the scene is known once the engine has all of it.
    return gpu.gl && checked.every(({ point }) => point) ? apply() : viewport.painter.run(apply);
  }

  /** @param {ReturnType<typeof checkSections>} checked */
  #replace(checked) {
    const { gpu, shadow } = this.#workshop;
    this.#planes = checked.map(({ point, normal, looks }, index) => {
      const old = this.#planes[index]?.section;
      const frame = old ? vectorIn(old, 2) : [0, 0, 0];
      const section = Float64Array.of(...(point ?? [0, 0, 0]), ...normal, ...frame);
      const rgb = resolveBackground(shadow.swatch, looks.color).subarray(0, 3);
      return { ...looks, rgb, ...gpu.call('make_section', { section, centered: !point }) };
    });
    return this.#changed();
  }

  /** @param {number} index @param {object} move */
  #move(index, move) {
    const { gpu, viewport } = this.#workshop;
    const plane = this.#planes[index];
    const request = { ...viewport.size, ...move, section: plane.section };
    Object.assign(plane, gpu.call('move_section', request));
    this.#changed();
  }

  /** @param {number} index */
  #flip(index) {
    const numbers = new Float64Array(this.#planes[index].section);
    this.#planes[index].section = numbers.map((each, i) => (i >= 3 && i < 6 ? -each : each)).buffer;
    this.#changed();
  }

  #changed() {
    const { viewport, emit } = this.#workshop;
    viewport.painter.touch();
    viewport.invalidate();
    emit('sections-change', this.#described);
    return this.#described;
  }

  view() {
    return { cuts: this.cuts, capColors: this.#inForce.map(({ rgb }) => rgb) };
  }

  /** @param {Mirror} mirror */
  *prepare({ pageIn }) {
    const { gpu, host, scene } = this.#workshop;
    // A model that is still arriving would be traced again for each of its chunks.
    const isArriving = [...scene.models].some(({ visible, loading }) => visible && loading);
    const cuts = isArriving ? [] : this.cuts;
    if (!cuts.length && !this.#hasProfiles) return;
    this.#hasProfiles = cuts.length > 0;
    const hasFaces = host.options.display !== 'wireframe';
    const filled = Uint8Array.from(this.#inForce, ({ caps }) => Number(caps && hasFaces));
    yield* inSteps(gpu, 'trace_sections', { cuts, filled, pageIn });
  }

  onOptions() {
    if (this.#hasProfiles) this.#workshop.viewport.painter.touch();
  }

  onPicture() {
    const frameOf = (/** @type {Plane} */ { section, enabled, handles, color }) =>
      enabled && handles ? { color, ...this.#workshop.gpu.call('frame_section', { section }) } : {};
    this.#handles.show(this.#planes.map(frameOf));
  }

  onOpened() {
    if (!this.#subject.hasChanged(this.#workshop)) return;
    this.#calls++;
    if (this.#planes.length) this.#replace([]);
  }
}
