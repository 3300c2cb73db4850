// The page's one import worker, which all its viewers share. Its helpers end with it.
import { RemoteWorker } from '../loader/remote-worker.js';
import { compile } from '../wasm/compile.js';
import { ASSETS } from './assets.js';

/** @type {Hub | undefined} */
let hub;
let viewers = 0;

class Hub extends RemoteWorker {
  /** @override @type {RemoteWorker['call']} */
  async call(method, request, options) {
    // As when a Content-Security-Policy refuses it. No answer would ever come.
    if (!this.alive) throw new Error(`${ASSETS.worker} could not be started`);
    return super.call(method, request, options).finally(stopIfUnused);
  }
}

/** Not at once: the work may go on with another call, or a viewer may only be moving. */
function stopIfUnused() {
  const stop = () => !viewers && !hub?.load && hub?.stop();
  if (!viewers) setTimeout(() => hub?.started.then(stop, stop));
}

/** Starts it, also after a crash. */
export function getHub() {
  if (!hub?.alive)
    hub = new Hub(
      ASSETS.worker,
      compile(ASSETS.importer).then((module) => ({ module, urls: ASSETS })),
    );
  return hub;
}

/** Without viewers, it stops whenever it has nothing to do. @param {1 | -1} change */
export function countViewers(change) {
  viewers += change;
  stopIfUnused();
}

// A page with a worker that holds a lock could not be kept for the Back button.
addEventListener('pagehide', () => hub?.stop());
