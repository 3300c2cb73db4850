// Where a new shape goes, and how large it is.
import { SHAPE_TYPES } from '../../../element/full/objects/shape-types.js';

/** @import { SceneObject } from '../../../element/full/objects/objects.js' */
/** @import { Shape, ShapeType } from '../../../element/full/objects/shape-types.js' */
/** @import { Placement } from '../../../element/placement.js' */
/** @import { Vector } from '../../../loader/types.js' */

const COLORS = ['#e0795a', '#5b9bd5', '#e3b448', '#6fb585', '#a283d1'];
/** In sizes of the shape. */
const GAP = 0.25;

/** The least and the most along one of the world's axes. @param {SceneObject[]} objects @param {number} axis */
function reach(objects, axis) {
  const ends = (/** @type {typeof Math.min} */ pick) =>
    objects.map(({ matrix, bounds }) =>
      [0, 1, 2].reduce(
        (sum, from) => sum + pick(...bounds.map((end) => end[from] * matrix[4 * from + axis])),
        matrix[12 + axis],
      ),
    );
  return [Math.min(...ends(Math.min)), Math.max(...ends(Math.max))];
}

/**
 * A shape in proportion to the first object, to the right of all, on the same ground.
 * @param {ShapeType} type
 * @param {SceneObject[]} objects
 * @param {'y' | 'z'} upAxis
 * @returns {Shape & Placement}
 */
export function shapeBeside(type, objects, upAxis) {
  const shape = {
    type,
    color: COLORS[objects.filter((object) => object.shape).length % COLORS.length],
    rotation: /** @type {Vector} */ ([upAxis === 'z' ? 90 : 0, 0, 0]),
  };
  if (!objects.length) return shape;

  const sides = [0, 1, 2].map((axis) => reach(objects.slice(0, 1), axis)).map(([a, b]) => b - a);
  const wanted = Math.max(...sides) * (objects[0].shape ? 1 : 0.5) || 1;
  const size = Number(Math.min(Math.max(wanted, 1e-6), 1e9).toPrecision(1));
  const lengths = Object.entries(SHAPE_TYPES[type].parameters)
    .filter(([, { initial, isCount }]) => typeof initial === 'number' && !isCount)
    .map(([name, { initial }]) => [name, Number(initial) * size]);

  const position = [0, 1, 2].map((axis) => {
    const [least, most] = reach(objects, axis);
    // Rounded, except where it rests on the ground.
    const tidy = (/** @type {number} */ place) => (Math.round((place / size) * 20) * size) / 20;
    if (axis === 'xyz'.indexOf(upAxis)) return least + (type === 'grid' ? 0 : size / 2);
    return tidy(axis === 0 ? most + size * (0.5 + GAP) : (least + most) / 2);
  });
  return { ...shape, ...Object.fromEntries(lengths), position };
}
