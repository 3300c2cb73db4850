// What a worker can be asked to do.
import { importLazily } from './import-lazily.js';
import { Importer } from './importer.js';
import { jobsFor } from './jobs.js';
import { openFiles } from './open.js';
import { encodePng } from './png.js';
import { Pool } from './pool.js';
import { loadReader } from './readers.js';

/** @import { Methods } from '../channel.js' */
/** @import { WorkerSetup } from '../remote-worker.js' */
/** @import { Build, Factory } from '../../wasm/emscripten.js' */
/** @import { Helper } from './pool.js' */
/** @typedef {{ importer: Importer, toolkit: Importer, pool: Pool, jobs: Methods, urls: WorkerSetup['urls'], rangeBytes?: number }} Tools */

/** The browser's file reading is the limit beyond this. */
const MOST_HELPERS = 12;

/** Takes a lock for this worker's whole life, where there are locks, and gives its name. */
function holdLock() {
  const name = `plinth ${Math.random()}`;
  return new Promise((resolve) => {
    const locks = globalThis.navigator?.locks;
    if (!locks) return resolve(undefined);
    locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

/**
 * @param {Factory} factory
 * @param {(urls: WorkerSetup['urls']) => Promise<Build>} getToolkit
 * @param {(setup: WorkerSetup) => Helper} startHelper
 * @param {number} cores
 * @returns {Methods}
 */
export function createService(factory, getToolkit, startHelper, cores) {
  /** @type {PromiseWithResolvers<Tools>} */
  const { promise: started, resolve: onStart } = Promise.withResolvers();
  let isIdle = true;

  /** @type {(name: string) => Methods[string]} */
  const job = (name) => async (request, context) => (await started).jobs[name](request, context);
  return {
    /** @param {WorkerSetup & { rangeBytes?: number }} setup */
    async start(setup) {
      const importer = new Importer(() => ({ factory, module: setup.module }));
      const toolkit = new Importer(() => getToolkit(setup.urls));
      const jobs = jobsFor(importer, toolkit, setup.urls, () => pool);
      const pool = new Pool(jobs, () => startHelper(setup), Math.min(cores, MOST_HELPERS));
      onStart({ importer, toolkit, pool, jobs, urls: setup.urls, rangeBytes: setup.rangeBytes });
      await importer.use(() => {});
      return holdLock();
    },
    parse: job('parse'),
    compute: job('compute'),
    useToolkit: job('useToolkit'),
    decodeImage: job('decodeImage'),
    runLazily: job('runLazily'),
    encodePng,

    async prepare({ mayFetch, mustFetch }) {
      const tools = await started;
      /** @type {typeof import('./lazy/prepare.js')} */
      const { prepare } = await importLazily(tools.urls.prepare);
      return prepare(tools, { openFiles, loadReader }, () => mustFetch || (mayFetch && isIdle));
    },
    async open(request, context) {
      isIdle = false;
      return openFiles(await started, request, context);
    },

    /** Background work for the page, which leaves it a core. */
    async delegate({ job: name, request }, { signal }) {
      const { pool } = await started;
      return pool.run(name, request, { helpers: Math.max(pool.size - 1, 1), signal });
    },
  };
}
