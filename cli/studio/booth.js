// One page of the studio's browser, which does one job at a time.
import { dirname, relative, sep } from 'node:path';
import { UsageError } from '../failure.js';
import { isBelow } from '../files/disk.js';

/** @import { Browser } from 'playwright-core' */
/** @import { Conversion, Order, Setting, Take } from './types.js' */
/** @typedef {Awaited<ReturnType<typeof openBooth>>} Booth */

/** Paths from the files' common folder: references still work, and messages stay short. @param {string[]} files */
function shortPaths(files) {
  let folder = dirname(files[0]);
  while (folder !== dirname(folder) && !files.every((file) => isBelow(file, folder)))
    folder = dirname(folder);
  return files.map((file) => relative(folder, file).replaceAll(sep, '/'));
}

/** @param {Browser} browser @param {string} address Of page/index.html. @param {Setting} setting */
export async function openBooth(browser, address, setting) {
  const page = await browser.newPage({ viewport: { width: 64, height: 64 } });
  await page.goto(address);
  /** @type {import('playwright-core').JSHandle<typeof import('./page/camera-crew.js')>} */
  const crew = await page.evaluateHandle(`import('./camera-crew.js')`);
  const fault = await crew.evaluate((crew, setting) => crew.setUp(setting), setting);
  if (fault) throw new UsageError(fault.message);

  // Playwright's setInputFiles takes several round trips for what the protocol does in one.
  const protocol = await page.context().newCDPSession(page);
  const { result: chooser } = await protocol.send('Runtime.evaluate', {
    expression: 'document.querySelector("input")',
  });
  /** @type {Promise<never>} The protocol's calls would wait for ever on a dead page or browser. */
  const crashed = new Promise((_, reject) => page.on('crash', reject).on('close', reject));
  crashed.catch(() => {});

  /** The browser reads the files from disk, so none is copied. @param {string[]} files */
  async function choose(files) {
    const { objectId } = chooser;
    await Promise.race([protocol.send('DOM.setFileInputFiles', { objectId, files }), crashed]);
    return shortPaths(files);
  }

  return {
    /** @param {string[]} files @returns {Promise<Take>} */
    async shoot(files) {
      const job = { setting, paths: await choose(files) };
      return crew.evaluate((crew, { setting, paths }) => crew.shoot(setting, paths), job);
    },

    /** A download takes a file of any size to the disk. @param {string[]} files @param {Order} order @returns {Promise<Conversion>} */
    async convert(files, order) {
      const job = { order, paths: await choose(files) };
      const download = page.waitForEvent('download', { timeout: 0 });
      download.catch(() => {});
      const result = await crew.evaluate(
        (crew, { order, paths }) => crew.convert(order, paths),
        job,
      );
      if ('fault' in result) return result;
      const failure = await (await download).failure();
      if (!failure) return { ...result, path: await (await download).path() };
      const message = `The browser could not save the result (${failure}). Is the temporary folder full?`;
      return { fault: { code: 'unwritable', message } };
    },
  };
}
