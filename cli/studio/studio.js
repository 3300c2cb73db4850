// Pictures and converts models in one headless browser. One that hangs or crashes costs only itself.
import { join } from 'node:path';
import { withSideFiles } from '../files/side-files.js';
import { folderRoute } from '../server/sending.js';
import { listen } from '../server/server.js';
import { openBooth } from './booth.js';
import { launchChromium } from './launch.js';

/** @import { Browser } from 'playwright-core' */
/** @import { Booth } from './booth.js' */
/** @import { Conversion, Fault, Order, Setting, Shot, Take } from './types.js' */

const PAGE_FOLDER = join(import.meta.dirname, 'page');

/** @type {Fault} */
const BLANK = {
  code: 'blank',
  message: 'The picture is blank: the model is transparent, has no area, or is out of view.',
};
/** @type {Fault} */
const CRASHED = { code: 'crashed', message: 'The browser crashed, perhaps for lack of memory.' };

/** @param {number} seconds @returns {Fault} */
const timedOut = (seconds) => ({
  code: 'timeout',
  message: `It took over ${seconds} s. See --timeout.`,
});

/** @param {AbortSignal} signal @returns {Promise<never>} */
const rejection = (signal) =>
  new Promise((_, reject) => (signal.aborted ? reject(signal.reason) : (signal.onabort = reject)));

/** @param {Take} take @returns {Shot} */
function develop(take) {
  if ('fault' in take) return { error: take.fault, report: null, png: null };
  const { isBlank, report, base64 } = take;
  return { error: isBlank ? BLANK : null, report, png: Buffer.from(base64, 'base64') };
}

class Studio {
  #address;
  #setting;
  /** @type {Browser | undefined} */
  #browser;
  /** @type {Booth | undefined} */
  #booth;

  /** @param {string} address @param {Setting} setting */
  constructor(address, setting) {
    this.#address = address;
    this.#setting = setting;
  }

  /** @param {string[]} named Shown together. @returns {Promise<Shot>} */
  async shoot(named) {
    return develop(await this.#attempt(named, (booth, files) => booth.shoot(files)));
  }

  /** @param {string[]} named @param {Order} order @returns {Promise<Conversion>} */
  convert(named, order) {
    return this.#attempt(named, (booth, files) => booth.convert(files, order));
  }

  /**
   * One call at a time.
   * @template Result
   * @param {string[]} named
   * @param {(booth: Booth, files: string[]) => Promise<Result>} job
   * @returns {Promise<Result | { fault: Fault }>}
   */
  async #attempt(named, job) {
    this.#browser ??= await launchChromium();
    this.#booth ??= await openBooth(this.#browser, this.#address, this.#setting);
    const { timeoutSeconds } = this.#setting;
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      const working = job(this.#booth, await withSideFiles(named, deadline));
      return await Promise.race([working, rejection(deadline)]);
    } catch {
      const fault = deadline.aborted ? timedOut(timeoutSeconds) : CRASHED;
      // Its GPU process may still be busy with the model, so a new page would not be enough.
      await this.close();
      return { fault };
    }
  }

  async close() {
    await this.#browser?.close();
    this.#browser = this.#booth = undefined;
  }
}

/** @template T @param {Setting} setting @param {(studio: Studio) => Promise<T>} work */
export async function inStudio(setting, work) {
  const server = await listen({ studio: folderRoute(PAGE_FOLDER) }, 0);
  const studio = new Studio(`${server.origin}/studio/`, setting);
  try {
    return await work(studio);
  } finally {
    await studio.close();
    server.close();
  }
}
