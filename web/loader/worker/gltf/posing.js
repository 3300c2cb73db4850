// Morph targets and joints may all share the same few bytes, so a small file can ask for any amount
// of work. This adds it up before any is done.
import { countText, Fault, GLTF_LIMITS } from './faults.js';

/** @import { GLTF } from '@gltf-transform/core' */
/** @import { Json, Shape } from './types.js' */

/** Fetching an accessor takes as long as this many moves, however short it is. */
const LEAST_MOVES = 1000;
/** For looking at a target's weight, which may be 0. */
const IDLE_MOVES = 100;
/** A set of joints and weights moves each vertex four times, by a matrix. */
const MOVES_PER_SET = 8;

/** @param {GLTF.IMeshPrimitive} primitive */
export function countJointSets({ attributes }) {
  let sets = 0;
  while (`JOINTS_${sets}` in attributes && `WEIGHTS_${sets}` in attributes) sets++;
  return sets;
}

/** Those that have a weight. @param {GLTF.IMeshPrimitive} primitive @param {Shape} shape */
export const morphsOf = ({ targets = [] }, { weights }) =>
  targets
    .slice(0, weights.length)
    .flatMap((target, i) => (weights[i] ? { target, weight: weights[i] } : []));

/**
 * @param {Json} json
 * @param {Shape[]} shapes
 * @param {(primitive: GLTF.IMeshPrimitive) => number} vertexCountOf
 */
export function checkPosing({ meshes }, shapes, vertexCountOf) {
  let moves = 0;
  for (const shape of shapes) {
    const { mesh, weights, pose, copies } = shape;
    for (const primitive of meshes[mesh].primitives) {
      const each = Math.max(vertexCountOf(primitive) * copies, LEAST_MOVES);
      moves += IDLE_MOVES * Math.min(weights.length, primitive.targets?.length ?? 0);
      for (const { target } of morphsOf(primitive, shape))
        moves += each * Math.max(Object.keys(target).length, 1);
      if (pose) moves += each * MOVES_PER_SET * countJointSets(primitive) + pose.length * copies;
      if (moves > GLTF_LIMITS.vertexMoves)
        throw new Fault('too-much-posing', countText(GLTF_LIMITS.vertexMoves));
    }
  }
}
