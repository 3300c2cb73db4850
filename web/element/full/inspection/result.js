// Sums up the findings of several models.
import { sum } from '../../../loader/chunk-supply.js';
import { FAULTS } from './faults.js';

/** @import { Vector } from '../../../loader/types.js' */
/** @import { Fault } from './faults.js' */
/** @import { Findings, InspectionResult, VolumeDoubt } from './types.js' */

const AXES = [0, 1, 2];

/** @param {(axis: number) => number} along */
const vector = (along) => /** @type {Vector} */ (AXES.map(along));

/** Null if all are empty. @param {ArrayBuffer[]} boxes Each a pl_box. @returns {[Vector, Vector] | null} */
export function joinBoxes(boxes) {
  const all = boxes.map((box) => new Float64Array(box));
  const low = vector((axis) => Math.min(...all.map((box) => box[axis])));
  const high = vector((axis) => Math.max(...all.map((box) => box[axis + 3])));
  return low[0] <= high[0] ? [low, high] : null;
}

/** @param {Findings[]} models */
function someOverlap(models) {
  const boxes = models.flatMap(({ volume, bounds }) => (volume ? [new Float64Array(bounds)] : []));
  /** @type {(a: Float64Array, b: Float64Array) => boolean} */
  const overlap = (a, b) => AXES.every((axis) => a[axis] < b[axis + 3] && b[axis] < a[axis + 3]);
  return boxes.some((a, i) => boxes.some((b, k) => k < i && overlap(a, b)));
}

/** @param {Findings[]} models @returns {InspectionResult} */
export function summarize(models) {
  const total = (/** @type {Exclude<keyof Findings, 'bounds' | 'faults'>} */ name) =>
    sum(models.map((model) => model[name]));
  const counts = /** @type {Record<Fault, number>} */ (
    Object.fromEntries(
      FAULTS.map((kind, i) => [kind, sum(models.map(({ faults }) => faults[i].count))]),
    )
  );
  const bounds = joinBoxes(models.map((model) => model.bounds));
  const leaks = {
    'no-faces': !total('shells'),
    holes: counts.holes,
    'non-manifold': counts.nonManifoldEdges,
    'one-sided': total('oneSided'),
  };
  const doubts = {
    ...leaks,
    flipped: counts.flippedFaces,
    overlap: total('mayOverlap') || someOverlap(models),
  };
  const volumeDoubts = Object.entries(doubts).flatMap(([doubt, holds]) =>
    holds ? /** @type {VolumeDoubt} */ (doubt) : [],
  );
  return {
    bounds,
    size: vector((axis) => (bounds ? bounds[1][axis] - bounds[0][axis] : 0)),
    triangles: total('triangles'),
    area: total('area'),
    volume: total('volume'),
    volumeReliable: !volumeDoubts.length,
    volumeDoubts,
    shells: total('shells'),
    cavities: total('cavities'),
    watertight: !Object.values(leaks).some(Boolean),
    insideOut: counts.insideOutShells > 0,
    openEdges: total('openEdges'),
    ...counts,
  };
}
