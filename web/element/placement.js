// Moves, turns and scales models, each within its parent.
import { checkVector } from './camera.js';
import { badArgument } from './options.js';

/** @import { Vector } from '../loader/types.js' */
/** @import { Gpu } from './gpu.js' */
/** @import { Model } from './scene.js' */
/**
 * @typedef {object} Placement
 * @property {Vector} [position]
 * @property {Vector} [rotation] Degrees about X, Y, then Z.
 * @property {Vector} [scale]
 * @property {number | null} [parent] The index of the model that it moves with.
 */

/** @param {Model[]} models @param {number} index */
export function modelAt(models, index) {
  if (!Number.isInteger(index) || !models[index]) throw badArgument(`There is no model ${index}.`);
  return models[index];
}

/** The model, its parent, and so on. @param {Model | null} model */
function lineage(model) {
  const line = [];
  for (; model; model = model.parent) line.push(model);
  return line;
}

/**
 * Gives `model` and its descendants their new world transforms, or throws and changes nothing.
 * @param {Gpu} gpu
 * @param {Model[]} models
 * @param {Model} model
 * @param {Placement} placement
 */
export function place(gpu, models, model, placement) {
  const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] } = placement;
  const { parent: index = null } = placement;
  const parent = index === null ? null : modelAt(models, index);
  if (lineage(parent).includes(model)) throw badArgument('A model cannot be its own ancestor.');
  if (!checkVector('scale', scale).every(Boolean)) throw badArgument('"scale" cannot be zero.');
  model.placement = Float64Array.of(
    ...checkVector('position', position),
    ...checkVector('rotation', rotation),
    ...scale,
  );
  model.parent = parent;
  for (const each of models) {
    const line = lineage(each);
    if (!line.includes(model)) continue;
    const placements = line.flatMap((member) => member.placement ?? []);
    each.transform = new Float64Array(gpu.call('compose_placements', { placements }).transform);
  }
}

/** What `place` was last given. @param {Model[]} models @param {Pick<Model, 'placement' | 'parent'>} model @returns {Required<Placement>} */
export function placementOf(models, { placement, parent }) {
  const numbers = [...(placement ?? [0, 0, 0, 0, 0, 0, 1, 1, 1])];
  const [position, rotation, scale] = [0, 3, 6].map(
    (at) => /** @type {Vector} */ (numbers.slice(at, at + 3).map((number) => number + 0)),
  );
  return { position, rotation, scale, parent: parent && models.indexOf(parent) };
}
