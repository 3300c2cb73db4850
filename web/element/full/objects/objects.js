// Tells what the open models are and where, and changes their parents.
import { modelAt, place, placementOf } from '../../placement.js';

/** @import { Summary, Vector } from '../../../loader/types.js' */
/** @import { Placement } from '../../placement.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Patches } from './patches.js' */
/** @import { Shape } from './shape-types.js' */
/** @import { Shapes } from './shapes.js' */
/**
 * @typedef {object} Description
 * @property {string} name
 * @property {Shape | null} shape
 * @property {number} patches
 * @property {number} triangles
 * @property {[Vector, Vector]} bounds Before it is placed.
 * @property {number[]} matrix To the world: 4 by 4, column by column.
 */
/** @typedef {Description & Required<Placement>} SceneObject */

const UNMOVED = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** @param {Iterable<number>} affine */
const matrixOf = (affine) =>
  [...affine].flatMap((number, at) => (at % 3 < 2 ? number + 0 : [number + 0, Number(at === 11)]));

export class Objects {
  #workshop;
  #shapes;
  #patches;

  /** @param {Workshop} workshop @param {Shapes} shapes @param {Patches} patches */
  constructor(workshop, shapes, patches) {
    this.#workshop = workshop;
    this.#shapes = shapes;
    this.#patches = patches;
  }

  get #models() {
    return [...this.#workshop.stage.opened.models.values()];
  }

  /** Leaves the model where it is. @param {number} index @param {number | null} [parent] */
  setParent(index, parent = null) {
    const { emit, viewport } = this.#workshop;
    const models = this.#models;
    this.#attach(models, modelAt(models, index), parent === null ? null : modelAt(models, parent));
    viewport.painter.touch();
    viewport.invalidate();
    emit('objects-change', null);
  }

  /** The children of a model that has gone pass to its parent. */
  onOpened() {
    const models = this.#models;
    const open = new Set(models);
    for (const model of models) {
      let { parent } = model;
      while (parent && !open.has(parent)) parent = parent.parent;
      if (parent !== model.parent) this.#attach(models, model, parent);
    }
  }

  /** @param {Model[]} models @param {Model} model @param {Model | null} parent */
  #attach(models, model, parent) {
    const { gpu } = this.#workshop;
    const request = { transform: model.transform, parent: parent?.transform };
    const placement = new Float64Array(gpu.call('place_within', request).placement);
    place(gpu, models, model, placementOf(models, { placement, parent }));
  }

  /** In the order of the report's `models`. @returns {SceneObject[]} */
  list() {
    const { known, models, report } = this.#workshop.stage.opened;
    const all = this.#models;
    return [...models].map(([id, model], index) => {
      const { triangles, bounds } = /** @type {Summary} */ (known.summaries.get(id));
      return {
        name: report?.models[index] ?? '',
        ...structuredClone({ shape: this.#shapes.shapeOf(model) ?? null, bounds }),
        patches: this.#patches.countOf(model),
        triangles,
        ...placementOf(all, model),
        matrix: matrixOf(model.transform ?? UNMOVED),
      };
    });
  }
}
