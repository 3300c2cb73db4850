// Loads what `src` names: when a lazy viewer is needed, and again if a removal broke it off.

export class SourceAttribute {
  /** Ends the wait of a lazy viewer. */
  need = () => {};
  /** @type {Promise<void>} */
  #needed = new Promise((resolve) => (this.need = resolve));
  /** @type {AbortController | undefined} Kept until its load has an outcome. */
  #controller;
  #host;
  #load;

  /**
   * @param {HTMLElement} host
   * @param {(url: string, signal: AbortSignal, due: Promise<void> | null) => Promise<unknown>} load
   */
  constructor(host, load) {
    this.#host = host;
    this.#load = load;
  }

  /** What a lazy viewer waits for. */
  get due() {
    return this.#host.getAttribute('loading') === 'lazy' ? this.#needed : null;
  }

  async load() {
    const url = this.#host.getAttribute('src');
    if (!url) return;
    const controller = (this.#controller = new AbortController());
    await this.#load(url, controller.signal, this.due);
    if (this.#controller === controller && !controller.signal.aborted) this.#controller = undefined;
  }

  /** A script has chosen other files. */
  overrule() {
    this.#controller = undefined;
    this.need();
  }

  suspend() {
    // Not if it is only moving.
    queueMicrotask(() => this.#host.isConnected || this.#controller?.abort());
  }

  resume() {
    if (this.#controller?.signal.aborted) this.load();
  }
}
