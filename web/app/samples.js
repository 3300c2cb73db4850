// The built-in samples. tools/samples makes their files, which are fetched only when chosen.
import { DEMO } from './demo.js';

/** @import { Camera } from '../element/camera.js' */
/** @import { Options } from '../element/options.js' */
/** @import { Viewer } from './types.js' */
/** @import { Workspace } from './workspace.js' */
/**
 * @typedef {object} Sample
 * @property {string} id Also names its thumbnail.
 * @property {string} title
 * @property {string} about
 * @property {string} model
 * @property {Partial<Options>} [options] They hold while it is open.
 * @property {Partial<Camera>} [camera]
 * @property {string} [panel] The one that shows it off.
 */

/** @type {Sample[]} */
export const SAMPLES = [
  { id: 'cube', title: 'Cube', about: 'An OBJ with a BMP texture', model: DEMO },
  {
    id: 'teapot',
    title: 'Teapot',
    about: 'Martin Newell’s 32 Bézier patches',
    model: 'assets/samples/teapot.obj',
    options: { up: 'z' },
    panel: 'objects',
  },
  {
    id: 'wall',
    title: 'Wall',
    about: 'Flat faces under a normal map',
    model: 'assets/samples/wall.obj',
  },
  { id: 'knot', title: 'Knot', about: 'A colour at each vertex', model: 'assets/samples/knot.obj' },
  {
    id: 'room',
    title: 'Room',
    about: 'Walk about, and up the stairs',
    model: 'assets/samples/room.obj',
    options: { controls: 'walk', lighting: 'outdoor' },
    camera: { eye: [-1.6, 1.65, 4.4], target: [0.3, 1.65, 0], up: [0, 1, 0], fov: 62 },
  },
  {
    id: 'hall',
    title: 'Hall',
    about: '200 coloured lights',
    model: 'assets/samples/hall.glb',
    options: { lighting: 'auto' },
    camera: { eye: [1, 2.2, 19], target: [0, 1.9, 8], up: [0, 1, 0], fov: 58 },
  },
];

/** Opens samples, and undoes their settings once something else is open. */
export class SampleOpener {
  #viewer;
  #workspace;
  /** @type {{ sample: Sample, options: object, fov: number } | null} With what it displaced. */
  #shown = null;
  /** @type {Sample | null} */
  #coming = null;

  /** @param {Viewer} viewer @param {Workspace} workspace */
  constructor(viewer, workspace) {
    this.#viewer = viewer;
    this.#workspace = workspace;
    viewer.addEventListener('reveal', () => this.#coming && this.#setUp(this.#coming));
    viewer.addEventListener('load', () => {
      if (this.#shown && !this.#isOpen(this.#shown.sample)) this.#undo();
    });
  }

  /** Gives whether it opened. @param {Sample} sample */
  async open(sample) {
    this.#coming = sample;
    const isOpen = await this.#workspace.open([sample.model]);
    if (this.#coming === sample) this.#coming = null;
    if (!isOpen && this.#shown?.sample === sample && !this.#isOpen(sample)) this.#undo();
    // A viewer that has yet to fetch its features sends no `reveal`.
    if (isOpen && this.#shown?.sample !== sample) this.#setUp(sample);
    return isOpen;
  }

  /** @param {Sample} sample */
  #isOpen({ model }) {
    return this.#viewer.report?.models.some((path) => path.endsWith(model));
  }

  /** @param {Sample} sample */
  #setUp(sample) {
    const [viewer, { options = {}, camera }] = [this.#viewer, sample];
    this.#undo();
    const displaced = Object.entries(viewer.options).filter(([name]) => name in options);
    this.#shown = { sample, options: Object.fromEntries(displaced), fov: viewer.camera.fov };
    if (camera) viewer.camera = { ...camera, projection: 'perspective' };
    this.#workspace.preferences.apply(options);
  }

  #undo() {
    if (!this.#shown) return;
    const { sample, options, fov } = this.#shown;
    this.#shown = null;
    const [own, now] = [sample.options ?? {}, this.#viewer.options].map(
      (each) => new Map(Object.entries(each)),
    );
    // What the user has chosen since then stays.
    const untouched = Object.entries(options).filter(([name]) => now.get(name) === own.get(name));
    this.#workspace.preferences.apply(Object.fromEntries(untouched));
    if (!sample.camera) return;
    this.#viewer.camera = { fov };
    this.#viewer.resetView();
  }
}
