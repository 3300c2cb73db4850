// The transforms of nodes, joints and instances, in doubles.
import { MathUtils } from '@gltf-transform/core';

/** @import { mat4, vec3, vec4 } from '@gltf-transform/core' */
/** @import { Affine } from './types.js' */

export const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

const WITHOUT_LAST_ROW = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14];

/** @param {ArrayLike<number>} matrix 4 × 4, by columns. @returns {Affine} */
export const fromMatrix = (matrix) => WITHOUT_LAST_ROW.map((i) => matrix[i]);

const scratch = /** @type {mat4} */ (Array(16).fill(0));

/** @param {ArrayLike<number>} translation @param {ArrayLike<number>} rotation A quaternion. @param {ArrayLike<number>} scale */
export function fromParts(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]) {
  const parts = /** @type {[vec3, vec4, vec3]} */ ([translation, rotation, scale]);
  return fromMatrix(MathUtils.compose(...parts, scratch));
}

/** `inner`, and then `outer`. @param {Affine} outer @param {Affine} inner @returns {Affine} */
export const combine = (outer, inner) =>
  inner.map((_, i) => {
    const [row, column] = [i % 3, i - (i % 3)];
    const moved = column === 9 ? outer[9 + row] : 0;
    return (
      outer[row] * inner[column] +
      outer[3 + row] * inner[column + 1] +
      outer[6 + row] * inner[column + 2] +
      moved
    );
  });
