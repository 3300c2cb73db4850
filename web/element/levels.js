// Has coarser levels built in the background for a model that is too heavy to draw while moving.
// Neighbouring pieces are merged and simplified, then their results likewise, up to a light top.
import { getHub } from './hub.js';

/** @import { Model, Piece } from './scene.js' */
/** @typedef {{ numbers: number[], pieces: Piece[], primitives: number }} Node Pieces that go together. */

/** Larger groups have less locked border, and are coarser steps in culling and memory. */
const GROUP_PRIMITIVES = 200_000;
const TOP_PRIMITIVES = 30_000;

/** @param {{ primitives: number }[]} items */
export const countPrimitives = (items) =>
  items.reduce((sum, { primitives }) => sum + primitives, 0);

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
 * @param {Model} model
 * @param {Node[]} nodes
 * @param {AbortSignal} signal
 * @returns {Promise<Node | null>} Null if they would not get much lighter.
 */
async function coarsen(model, nodes, signal) {
  const request = {
    chunks: nodes.flatMap(({ pieces }) => pieces.map(({ bytes }) => bytes.slice(0))),
  };
  const { chunks = [], error } = await getHub().call(
    'delegate',
    { job: 'coarsen', request },
    { signal },
  );
  /** @type {Piece[]} */
  const pieces = chunks.map((/** @type {any} */ { bytes, primitives }) => ({ bytes, primitives }));
  const primitives = countPrimitives(pieces);
  if (!primitives || primitives > 0.8 * countPrimitives(nodes)) return null;
  const first = model.levels.reduce((sum, level) => sum + level.pieces.length, model.pieces.length);
  model.levels.push({ finer: nodes.flatMap(({ numbers }) => numbers), error, pieces });
  return { numbers: pieces.map((_, i) => first + i), pieces, primitives };
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {() => void} onLevel
 */
export async function buildLevels(model, signal, onLevel) {
  let nodes = model.pieces.flatMap((piece, number) =>
    piece.preview ? [] : { numbers: [number], pieces: [piece], primitives: piece.primitives },
  );
  while (countPrimitives(nodes) > TOP_PRIMITIVES) {
    const groups = group(nodes);
    /** @type {(Node | null)[]} */
    const coarser = [];
    const queue = groups.entries();
    const work = async () => {
      for (const [i, members] of queue) {
        coarser[i] = await coarsen(model, members, signal);
        onLevel();
      }
    };
    await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, work));
    nodes = coarser.flatMap((node) => node ?? []);
  }
}
