import { Caller } from './channel.js';

/** @import { WorkerUrls } from './types.js' */
/** @typedef {{ module: WebAssembly.Module, urls: WorkerUrls }} WorkerSetup */

/** Browsers refuse a worker from another origin, but let one of ours import that script. */
function startWorker(/** @type {string} */ url) {
  if (new URL(url).origin === globalThis.origin) return new Worker(url);
  const script = new Blob([`importScripts(${JSON.stringify(url)})`], { type: 'text/javascript' });
  const local = URL.createObjectURL(script);
  const worker = new Worker(local);
  URL.revokeObjectURL(local);
  return worker;
}

/** A worker running web/loader/worker/main.js. */
export class RemoteWorker extends Caller {
  alive = true;
  #worker;

  /**
   * @param {string} url
   * @param {Promise<WorkerSetup> | WorkerSetup} setup
   */
  constructor(url, setup) {
    const worker = startWorker(url);
    super(worker);
    this.#worker = worker;
    worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.stop();
    };
    /** Calls may be made before this settles; they wait in the worker. */
    this.started = Promise.resolve(setup).then((ready) => this.call('start', ready));
    // A worker that is killed sends no event, but its lock falls free.
    const watch = (/** @type {string | undefined} */ lock) =>
      lock ? navigator.locks.request(lock, () => this.stop()) : undefined;
    this.started.then(watch).catch(() => this.stop());
  }

  stop() {
    this.alive = false;
    this.#worker.terminate();
    this.fail(Object.assign(new Error('the worker stopped'), { name: 'WorkerError' }));
  }
}
