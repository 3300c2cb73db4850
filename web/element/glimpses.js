// Times the pictures of a load in progress, so that they come early but do not slow it.

/** A load that will be done by the latest time shows nothing half-made. */
const FIRST_MS = { earliest: 200, latest: 400 };
const LEAST_GAP_MS = 200;
/** The gap after a picture, in multiples of the time that it took. */
const GAP_FACTOR = 8;

export class Glimpses {
  #started = performance.now();
  #dueAt = this.#started + FIRST_MS.earliest;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #wanted = false;
  #show;
  #fraction;

  /**
   * @param {() => Promise<unknown>} show
   * @param {() => number | null} fraction How much of the load is done.
   */
  constructor(show, fraction) {
    this.#show = show;
    this.#fraction = fraction;
  }

  /** There is something new to show. */
  want() {
    this.#wanted = true;
    if (this.#dueAt === Infinity) return;
    this.#timer ??= setTimeout(() => this.#take(), this.#dueAt - performance.now());
  }

  stop() {
    clearTimeout(this.#timer);
    this.#started = this.#dueAt = Infinity;
  }

  async #take() {
    const now = performance.now();
    const elapsed = now - this.#started;
    if (elapsed < FIRST_MS.latest && elapsed < 1.5 * FIRST_MS.latest * (this.#fraction() ?? 0)) {
      this.#dueAt = this.#started + FIRST_MS.latest;
    } else {
      [this.#wanted, this.#dueAt] = [false, Infinity];
      await this.#show();
      if (this.#started === Infinity) return;
      this.#dueAt =
        performance.now() + Math.max(LEAST_GAP_MS, GAP_FACTOR * (performance.now() - now));
    }
    this.#timer = undefined;
    if (this.#wanted) this.want();
  }
}
