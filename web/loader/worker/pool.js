// Shares jobs out among helper workers, which start when there is work for them and stop when
// there has been none for a while.
import { abortError } from '../errors.js';

/** @import { CallOptions, Methods } from '../channel.js' */
/** @typedef {Pick<import('../remote-worker.js').RemoteWorker, 'call' | 'load' | 'alive' | 'stop'>} Helper */
/** @typedef {CallOptions & { helpers: number, urgent?: boolean }} JobOptions */
/** @typedef {{ start: (helper: Helper) => void, helpers: number }} WaitingJob */

const IDLE_MS = 20_000;

export class Pool {
  #jobs;
  #startHelper;
  /** @type {Helper[]} */
  #helpers = [];
  /** @type {WaitingJob[]} Jobs that finish what has been read, and so free memory. */
  #urgent = [];
  /** @type {WaitingJob[]} */
  #ordinary = [];
  /** @type {Set<Helper>} Those with an ordinary job. */
  #reading = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;

  /**
   * @param {Methods} jobs For doing them on this thread.
   * @param {() => Helper} startHelper
   * @param {number} size The most helpers that are worth having.
   */
  constructor(jobs, startHelper, size) {
    this.#jobs = jobs;
    this.#startHelper = startHelper;
    this.size = size;
  }

  /**
   * @param {string} job
   * @param {object | (() => object)} request A function puts off making it until a helper is free.
   * @param {JobOptions} options `helpers` is how many the work is worth; with 0 it is done here.
   * @returns {Promise<any>}
   */
  async run(job, request, { helpers, urgent, signal = new AbortController().signal, onEvent }) {
    const make = () => (typeof request === 'function' ? request() : request);
    if (!helpers) return this.#jobs[job](make(), { signal, emit: onEvent ?? (() => {}) });
    return new Promise((resolve, reject) => {
      const start = async (/** @type {Helper} */ helper) => {
        try {
          if (signal.aborted) return reject(abortError());
          if (!urgent) this.#reading.add(helper);
          resolve(await helper.call(job, make(), { signal, onEvent }));
        } catch (error) {
          reject(error);
        }
        if (!urgent) this.#reading.delete(helper);
        queueMicrotask(() => this.#dispatch());
      };
      (urgent ? this.#urgent : this.#ordinary).push({ start, helpers });
      this.#dispatch();
    });
  }

  /** Starts helpers ahead of need, and gives them. @param {number} count */
  hire(count) {
    this.#helpers = this.#helpers.filter((helper) => helper.alive);
    while (this.#helpers.length < Math.min(count, this.size))
      this.#helpers.push(this.#startHelper());
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#dismiss(), IDLE_MS);
    return this.#helpers.slice(0, count);
  }

  /** Stops the helpers that have nothing to do. */
  #dismiss() {
    for (const helper of this.#helpers) if (!helper.load) helper.stop();
    if (this.#helpers.some((helper) => helper.alive)) this.hire(0);
  }

  /** A helper reads one stretch at a time, and has one more job in hand so that it never waits. */
  #dispatch() {
    for (const queue of [this.#urgent, this.#ordinary]) {
      while (queue.length) {
        const [helper] = this.hire(queue[0].helpers)
          .filter((each) => each.load < 2 && (queue === this.#urgent || !this.#reading.has(each)))
          .sort((a, b) => a.load - b.load);
        if (!helper) return;
        queue.shift()?.start(helper);
      }
    }
  }
}
