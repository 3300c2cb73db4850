// Tells what the open models are, and where.
import { placementOf } from '../../placement.js';

/** @import { Summary, Vector } from '../../../loader/types.js' */
/** @import { Placement } from '../../placement.js' */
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

  /** In the order of the report's `models`. @returns {SceneObject[]} */
  list() {
    const { known, models, report } = this.#workshop.stage.opened;
    const all = [...models.values()];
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
