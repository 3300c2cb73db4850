// The page's one import worker, which all its viewers share.
import { RemoteWorker } from '../loader/remote-worker.js';
import { ASSETS, compile } from './assets.js';

/** @type {RemoteWorker | undefined} */
let hub;

/** Starts it, also after a crash. */
export function getHub() {
  if (!hub?.alive)
    hub = new RemoteWorker(
      ASSETS.worker,
      compile(ASSETS.importer).then((module) => ({ module, urls: ASSETS })),
    );
  return hub;
}

// A page with a worker that holds a lock could not be kept for the Back button.
addEventListener('pagehide', () => hub?.stop());
