// What the scenarios work with.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from '../browser.js';
import { SETTLE_MS, VIEWPORT } from '../measure.js';
import { generatedModel } from '../models/generated.js';

/** @import { Page } from 'playwright-core' */
/** @typedef {{ figure: string, plinth: number, three?: number }} Row Less is better. */

export class Lab {
  /** @param {string} origin @param {Record<'site' | 'pages' | 'models', string>} folders As served there. */
  constructor(origin, folders) {
    this.origin = origin;
    this.folders = folders;
  }

  /** @param {string} name Of the catalog. */
  model(name) {
    return generatedModel(name, this.folders.models);
  }

  /** In a browser of its own. @template T @param {(page: Page) => Promise<T>} run */
  async inFreshPage(run, viewport = VIEWPORT) {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport });
      page.setDefaultTimeout(0);
      await sleep(SETTLE_MS);
      return await run(page);
    } finally {
      await browser.close();
    }
  }

  /**
   * Calls an export of page/`script`.js, with a model's files if it names one.
   * @param {string} script
   * @param {string} task
   * @param {{ model?: string, viewport?: typeof VIEWPORT }} [setting]
   * @returns {Promise<Record<string, number>>}
   */
  async run(script, task, { model, viewport } = {}) {
    const files = model ? (await this.model(model)).files : [];
    return this.inFreshPage(async (page) => {
      await page.goto(`${this.origin}/viewer/${script}`);
      await page.setInputFiles('body > input', files);
      return page.evaluate(
        async ([url, name]) =>
          (await import(url))[name]([...(document.querySelector('input')?.files ?? [])]),
        [`/pages/${script}.js`, task],
      );
    }, viewport);
  }
}
