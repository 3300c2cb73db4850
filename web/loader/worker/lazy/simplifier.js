// meshoptimizer's simplifier, bundled apart and loaded when a model turns out too heavy.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

const NORMAL_WEIGHT = 0.002;

/**
 * Answers pl_coarsen.
 * @param {Record<'indices' | 'positions' | 'normals' | 'locks', ArrayBuffer> & { target: number }} mesh
 */
function simplify({ indices, positions, normals, locks, target }) {
  const points = new Float32Array(positions);
  const [kept, error] = MeshoptSimplifier.simplifyWithAttributes(
    new Uint32Array(indices),
    points,
    3,
    new Float32Array(normals),
    3,
    [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT],
    new Uint8Array(locks),
    target,
    1,
    ['Permissive'],
  );
  return { indices: kept, error: error * MeshoptSimplifier.getScale(points, 3) };
}

/** @type {import('../jobs.js').LazyJob} One coarser level of the request's `chunks`. */
export async function coarsen({ chunks, neighbours }, { toolkit }) {
  await MeshoptSimplifier.ready;
  const next = () => ({ chunk: chunks.shift() });
  return toolkit.call('coarsen_chunks', { count: chunks.length, neighbours, next, simplify });
}
