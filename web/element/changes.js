// Runs a viewer's changes of files one at a time, and keeps pictures from overtaking textures.
import { abortError } from '../loader/errors.js';

/** @import { Change, Stage } from './stage.js' */
/** @typedef {Pick<Change, 'encoding' | 'credentials' | 'onSource'>} Settings */

export class Changes {
  #displace = new AbortController();
  /** @type {Promise<unknown>} Settles after the last change. */
  #last = Promise.resolve();
  /** @type {Promise<unknown>} */
  #restoring = Promise.resolve();
  #settings;

  /** @param {() => Settings} settings Asked as each change is queued. */
  constructor(settings) {
    this.#settings = settings;
  }

  /** Aborts every change so far. */
  displace() {
    this.#displace.abort();
    this.#displace = new AbortController();
  }

  /** @template T @param {() => Promise<T>} run */
  inTurn(run) {
    const done = this.#last.then(run);
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * @param {() => Promise<Stage>} getStage
   * @param {Pick<Change, 'sources' | 'adds' | 'onProgress'>} request
   * @param {AbortSignal} [given]
   */
  queue(getStage, request, given) {
    const signal = AbortSignal.any([this.#displace.signal, ...(given ? [given] : [])]);
    const change = { ...this.#settings(), ...request, signal };
    return this.inTurn(async () => {
      const stage = await getStage();
      if (signal.aborted) throw abortError();
      return stage.change(change);
    });
  }

  /**
   * Decodes the textures again, after whatever load is under way has succeeded or failed.
   * @param {Stage} stage
   * @returns {Promise<unknown> | undefined} Nothing if a load is already seeing to them.
   */
  restoreTextures(stage) {
    const { signal } = new AbortController();
    const change = { ...this.#settings(), sources: [], adds: true, signal, onProgress() {} };
    const restore = async () => stage.lacksTextures && stage.change(change);
    this.#restoring = this.inTurn(restore).catch(() => {});
    return stage.lacksTextures ? this.#restoring : undefined;
  }

  /**
   * A picture that waited for a context would lack the textures, so it is made again.
   * @template T
   * @param {() => Promise<T>} makePicture
   */
  async withTextures(makePicture) {
    for (;;) {
      const restoring = this.#restoring;
      await restoring;
      const picture = await makePicture();
      if (restoring === this.#restoring) return picture;
    }
  }
}
