/** @import { JobOptions } from '../../loader/chunk-supply.js' */

/**
 * A panel's long piece of work, and what came of it.
 * @template Result
 */
export class Job {
  /** @type {Result | undefined} */
  result;
  /** @type {Error | undefined} */
  error;
  /** @type {number | null} */
  fraction = null;

  #redraw;
  /** @type {AbortController | undefined} */
  #controller;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get isRunning() {
    return Boolean(this.#controller);
  }

  /**
   * Takes the place of any under way. The last result stays until there is a new one.
   * @param {(options: JobOptions) => Promise<Result>} work
   * @returns {Promise<Result | undefined>} Nothing if it failed or was cancelled.
   */
  async run(work) {
    this.#controller?.abort();
    const { signal } = (this.#controller = new AbortController());
    const show = (/** @type {Partial<Job<Result>>} */ news) => {
      if (!signal.aborted) Object.assign(this, news);
      this.#redraw();
    };
    show({ error: undefined, fraction: null });
    try {
      show({ result: await work({ signal, onProgress: (fraction) => show({ fraction }) }) });
    } catch (/** @type {any} */ error) {
      show({ result: undefined, error });
    }
    if (signal.aborted) return undefined;
    this.#controller = undefined;
    return this.result;
  }

  /** Also forgets what came of the last. */
  cancel = () => {
    this.#controller?.abort();
    this.#controller = this.result = this.error = undefined;
    this.#redraw();
  };
}
