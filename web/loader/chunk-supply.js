// Lends the page's chunks to a job in a worker, one at a time, so that neither holds a model twice.
import { Caller, serve } from './channel.js';

/** @import { CallContext, CallOptions } from './channel.js' */
/** @import { Showing } from './types.js' */
/** @typedef {{ signal?: AbortSignal, onProgress?: (fraction: number) => void }} JobOptions */
/** @typedef {{ bytes: ArrayBuffer, primitives: number }} Chunk */
/** @typedef {Showing & { number: number, weights: number[] }} LentModel `weights` are its chunks' counts of primitives. */

const PROGRESS_STEP = 0.01;

/**
 * The page's half: runs a lazy job in the hub, whose request gains `models` and a `supply`.
 * @template {Showing & { chunks: Chunk[] }} Model
 * @param {{ call(method: string, request: object, options: CallOptions): Promise<any> }} hub
 * @param {{ bundle: string, job: string } & Record<string, unknown>} request
 * @param {Model[]} models
 * @param {JobOptions} options
 */
export async function runOnChunks(hub, request, models, { signal, onProgress }) {
  const { port1, port2: supply } = new MessageChannel();
  serve(port1, { get: ({ model, chunk }) => models[model].chunks[chunk].bytes.slice(0) });
  const lent = models.map(({ chunks, ...rest }, number) => ({
    ...rest,
    number,
    weights: chunks.map(({ primitives }) => primitives),
  }));
  try {
    const options = { signal, onEvent: onProgress };
    return await hub.call('runLazily', { ...request, models: lent, supply }, options);
  } finally {
    port1.close();
  }
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** The worker's half. It also reports the job's progress. */
export class ChunkSupply {
  #page;
  #context;
  #total;
  #done = 0;
  #reported = 0;

  /** @param {{ supply: MessagePort, models: LentModel[] }} request @param {CallContext & { release(message: unknown): void }} context */
  constructor({ supply, models }, context) {
    this.#page = new Caller(supply);
    this.#context = context;
    this.#total = sum(models.flatMap(({ weights }) => weights));
  }

  /** @param {LentModel} model @param {number} chunk @returns {Promise<ArrayBuffer>} */
  get(model, chunk) {
    return this.#page.call('get', { model: model.number, chunk }, { signal: this.#context.signal });
  }

  /**
   * One pass over a model. The page copies the next chunk while this one is worked on.
   * @param {LentModel} model
   * @param {number} share Of the work on that model, from 0 to 1.
   * @param {(chunk: ArrayBuffer, number: number) => unknown} take
   * @param {ArrayLike<number>} [numbers] All, by default.
   */
  async pass(model, share, take, numbers = [...model.weights.keys()]) {
    const end = this.#done + share * sum(model.weights);
    const ask = (/** @type {number} */ at) =>
      at < numbers.length ? this.get(model, numbers[at]) : undefined;
    for (let at = 0, next = ask(0); next; at++) {
      const chunk = await next;
      next = ask(at + 1);
      next?.catch(() => {}); // It is never awaited if this chunk fails.
      await take(chunk, numbers[at]);
      this.#context.release(chunk);
      this.#advance(this.#done + share * model.weights[numbers[at]]);
    }
    this.#advance(end);
  }

  /** Counts a pass that is not needed as done. @param {LentModel} model @param {number} share */
  skip(model, share) {
    this.#advance(this.#done + share * sum(model.weights));
  }

  /** @param {number} done */
  #advance(done) {
    this.#done = done;
    const fraction = Math.min(done / this.#total, 1);
    if (fraction >= this.#reported + PROGRESS_STEP) this.#context.emit((this.#reported = fraction));
  }
}

/** The number of the chunk that says most about the model. @param {LentModel} model */
export const largestChunk = ({ weights }) =>
  weights.reduce((best, weight, number) => (weight > weights[best] ? number : best), 0);
