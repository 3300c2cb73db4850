// All that the element can do beyond showing a model. Fetched with engine-full.wasm on first use.
import factory from '#wasm/engine-full';
import { Display } from './display.js';
import { Exporter } from './exporter.js';
import { Grid } from './grid.js';
import { Gizmo } from './gizmo.js';
import { Hotspots } from './hotspots.js';
import { Highlights } from './inspection/highlights.js';
import { Inspection } from './inspection/inspection.js';
import { Lights } from './lights/lights.js';
import { Moves } from './moves.js';
import { Objects } from './objects/objects.js';
import { Patches } from './objects/patches.js';
import { Shapes } from './objects/shapes.js';
import { Picking } from './picking.js';
import { Materials } from './materials/materials.js';
import { Parts } from './parts/parts.js';
import { pivotOnDoubleTap } from './pivot.js';
import { Refit } from './refit.js';
import { Reveal } from './reveal.js';
import { Revisions } from './revisions.js';
import { Measurements } from './survey/measurements.js';
import { Sections } from './survey/sections.js';
import { Walking } from './survey/walking.js';

/** @import { Opened } from '../loading.js' */
/** @import { Mirror } from '../mirror.js' */
/** @import { Feature, Workshop } from './types.js' */

export { factory };
export { buildLevels } from './levels.js';

/** @implements {Feature} */
export class Features {
  /** @param {Workshop} workshop */
  constructor(workshop) {
    // These come first: they change the models and options that the others look at.
    this.revisions = new Revisions(workshop);
    this.reveal = new Reveal(workshop);
    this.shapes = new Shapes(workshop, this.revisions);
    this.patches = new Patches(workshop);
    this.objects = new Objects(workshop, this.shapes, this.patches);
    this.picking = new Picking(workshop);
    this.moves = new Moves(workshop);
    this.refit = new Refit(workshop);
    this.gizmo = new Gizmo(workshop, this.moves);
    pivotOnDoubleTap(workshop, this.picking, this.moves);
    this.hotspots = new Hotspots(workshop);
    this.parts = new Parts(workshop, this.revisions);
    this.materials = new Materials(workshop, this.parts);
    this.display = new Display(workshop); // After the parts, since wires follow what is hidden.
    this.sections = new Sections(workshop); // Likewise.
    this.measurements = new Measurements(workshop, this.picking);
    this.walking = new Walking(workshop, this.sections);
    this.lights = new Lights(workshop);
    this.grid = new Grid(workshop);
    this.inspection = new Inspection(workshop, this.parts);
    this.highlights = new Highlights(workshop, this.inspection);
    this.exporter = new Exporter(workshop, this.parts);
  }

  /** @returns {Feature[]} */
  get #all() {
    return Object.values(this);
  }

  /** @param {boolean} isScreenshot @returns {object} */
  view(isScreenshot) {
    return Object.assign({}, ...this.#all.map((each) => each.view?.(isScreenshot)));
  }

  /** @param {Mirror} mirror */
  *update(mirror) {
    for (const each of this.#all) each.update?.(mirror);
    for (const each of this.#all) yield* each.prepare?.(mirror) ?? [];
  }

  onPicture() {
    return Promise.all(this.#all.map((each) => each.onPicture?.()));
  }

  /** @param {Opened} opened @param {Opened} base */
  async onImported(opened, base) {
    for (const each of this.#all) await each.onImported?.(opened, base);
  }

  onOpened() {
    for (const each of this.#all) each.onOpened?.();
  }

  /** @param {(index: number) => number} renumber */
  onRenumbered(renumber) {
    for (const each of this.#all) each.onRenumbered?.(renumber);
  }

  onOptions() {
    for (const each of this.#all) each.onOptions?.();
  }

  get settled() {
    return Promise.all(this.#all.map((each) => each.settled));
  }
}
