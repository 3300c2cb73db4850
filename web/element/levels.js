// Has coarser levels built in the background for a model that is too heavy to draw while moving.
// Neighbouring pieces are merged and simplified, then their results likewise, up to a light top.
import { getHub } from './hub.js';

/** @import { Gpu } from './gpu.js' */
/** @import { Model, Piece } from './scene.js' */
/** @typedef {{ numbers: number[], pieces: Piece[], leaves: Piece[], primitives: number }} Node Pieces that go together, and those of full detail that they stand for. */

/** Larger groups have less locked border, and are coarser steps in culling and memory. */
const GROUP_PRIMITIVES = 200_000;
const TOP_PRIMITIVES = 30_000;
/** Of a pl_chunk_header. */
const HEADER_BYTES = 88;
/** Lets a script take its picture, or open the next model, first. */
const DELAY_MS = 300;

/** @param {{ primitives: number }[]} items */
const countPrimitives = (items) => items.reduce((sum, { primitives }) => sum + primitives, 0);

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
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {() => void} onLevel
 */
async function buildLevels(model, signal, onLevel) {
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
        coarser[i] = await coarsen(model, members, signal);
        onLevel();
      }
    };
    await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, work));
    nodes = coarser.flatMap((node) => node ?? []);
  }
}

export class Simplifier {
  /** Resolves when the models have all the levels that the GPU, as known so far, needs. */
  done = Promise.resolve();

  #gpu;
  #onLevel;
  /** @type {Map<Model, AbortController | null>} Null until its levels are begun. */
  #models = new Map();
  #primitives = 0;

  /** @param {Gpu} gpu @param {() => void} onLevel */
  constructor(gpu, onLevel) {
    this.#gpu = gpu;
    this.#onLevel = onLevel;
  }

  /** Takes on these models, and stops work on any other. @param {Model[]} models */
  keep(models) {
    const kept = new Map(models.map((model) => [model, this.#models.get(model) ?? null]));
    for (const [model, controller] of this.#models) if (!kept.has(model)) controller?.abort();
    this.#models = kept;
    this.#primitives = countPrimitives(models.flatMap((model) => model.chunks));
    this.consider();
  }

  /** Starts if the models are too heavy. Each frame tells more of the GPU's speed. */
  consider() {
    if (this.#primitives <= this.#gpu.call('get_budget').primitives) return;
    this.#primitives = 0;
    const delay = new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    this.done = this.done.then(() => delay);
    for (const [model, begun] of this.#models) {
      if (begun) continue;
      const controller = new AbortController();
      this.#models.set(model, controller);
      // Levels only make moving smoother, so the model does without those that fail.
      this.done = this.done
        .then(() => buildLevels(model, controller.signal, this.#onLevel))
        .catch(() => {});
    }
  }
}
