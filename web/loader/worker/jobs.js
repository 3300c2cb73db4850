// The work that any thread with an importer can do. pool.js decides which one does.
import { release } from '../channel.js';
import { importLazily } from './import-lazily.js';
import { decodeImage } from './images.js';
import { parse } from './parse.js';

/** @import { CallContext, Methods } from '../channel.js' */
/** @import { WorkerUrls } from '../types.js' */
/** @import { Importer } from './importer.js' */
/** @import { Pool } from './pool.js' */
/**
 * @typedef {CallContext & { importer: Importer, toolkit: Importer, urls: WorkerUrls, release: typeof release, pool: Pool }} LazyContext
 * @typedef {(request: any, context: LazyContext) => unknown} LazyJob
 */

/**
 * @param {Importer} importer
 * @param {Importer} toolkit
 * @param {WorkerUrls} urls
 * @param {() => Pool} getPool For a job in the hub that shares its work out.
 * @returns {Methods}
 */
export function jobsFor(importer, toolkit, urls, getPool) {
  /** @type {(module: Importer) => Methods[string]} Calls C as it is asked to. */
  const computeIn =
    (module) =>
    async ({ name, ...request }) => {
      const reply = await module.call(name, request);
      release(request);
      return reply;
    };
  return {
    compute: computeIn(importer),
    useToolkit: computeIn(toolkit),
    parse: (request, context) => importer.use((wasm) => parse(wasm, request, context)),
    decodeImage: (request) => decodeImage(importer, toolkit, request),
    /** Runs a LazyJob: the export `job` of the bundle that `urls[bundle]` names. */
    async runLazily({ bundle, job, ...request }, context) {
      const code = await importLazily(urls[/** @type {keyof WorkerUrls} */ (bundle)]);
      return code[job](request, { ...context, importer, toolkit, urls, release, pool: getPool() });
    },
  };
}
