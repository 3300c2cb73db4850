// Has a model's coarser levels built. Neighbouring pieces are merged and simplified, then their
// results likewise, up to a light top.
import { countPrimitives } from '../scene.js';

/** @import { Workshop } from './types.js' */
/** @import { Model, Piece } from '../scene.js' */
/** @typedef {{ numbers: number[], pieces: Piece[], leaves: Piece[], primitives: number }} Node Pieces that go together, and those of full detail that they stand for. */

/** Larger groups have less locked border, and are coarser steps in culling and memory. */
const GROUP_PRIMITIVES = 200_000;
const TOP_PRIMITIVES = 30_000;
/** Of a pl_chunk_header. */
const HEADER_BYTES = 88;

/** The file's order keeps neighbours together. @param {Node[]} nodes */
function group(nodes) {
  /** @type {Node[][]} */
  const groups = [[]];
  for (const node of nodes) {
    if (countPrimitives(groups[groups.length - 1]) >= GROUP_PRIMITIVES) groups.push([]);
    groups[groups.length - 1].push(node);
  }
  return groups;
}

/**
 * @param {Workshop['getHub']} getHub
 * @param {Model} model
 * @param {Node[]} nodes
 * @param {AbortSignal} signal
 * @returns {Promise<Node | null>} Null if they would not get much lighter.
 */
async function coarsen(getHub, model, nodes, signal) {
  const leaves = nodes.flatMap((node) => node.leaves);
  const own = new Set(leaves);
  const request = {
    neighbours: model.chunks.flatMap((piece) =>
      own.has(piece) ? [] : piece.bytes.slice(0, HEADER_BYTES),
    ),
    bundle: 'simplifier',
    job: 'coarsen',
    chunks: nodes.flatMap(({ pieces }) => pieces.map(({ bytes }) => bytes.slice(0))),
  };
  const { chunks = [], error } = await getHub().call(
    'delegate',
    { job: 'runLazily', request },
    { signal },
  );
  /** @type {Piece[]} */
  const pieces = chunks.map((/** @type {any} */ { bytes, primitives }) => ({ bytes, primitives }));
  const primitives = countPrimitives(pieces);
  if (!primitives || primitives > 0.8 * countPrimitives(nodes)) return null;
  const first = model.levels.reduce((sum, level) => sum + level.pieces.length, model.pieces.length);
  model.levels.push({ finer: nodes.flatMap(({ numbers }) => numbers), error, pieces });
  return { numbers: pieces.map((_, i) => first + i), pieces, leaves, primitives };
}

/**
 * @param {Workshop['getHub']} getHub
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {() => void} onLevel
 */
export async function buildLevels(getHub, model, signal, onLevel) {
  signal.throwIfAborted();
  let nodes = model.pieces.flatMap((piece, number) =>
    piece.preview
      ? []
      : { numbers: [number], pieces: [piece], leaves: [piece], primitives: piece.primitives },
  );
  while (countPrimitives(nodes) > TOP_PRIMITIVES) {
    const groups = group(nodes);
    /** @type {(Node | null)[]} */
    const coarser = [];
    const queue = groups.entries();
    const work = async () => {
      for (const [i, members] of queue) {
        coarser[i] = await coarsen(getHub, model, members, signal);
        onLevel();
      }
    };
    await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, work));
    nodes = coarser.flatMap((node) => node ?? []);
  }
}
