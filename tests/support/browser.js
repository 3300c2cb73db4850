// One headless Chromium and one server for a test file. A page error or a WebGL warning fails the
// test during which it came.
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach } from 'node:test';
import { launchBrowser } from '../../tools/bench/browser.js';
import { Server } from './browser-server.js';
import { Viewer } from './browser-viewer.js';

export const VIEWER_SIZE = { width: 200, height: 150 };

/** Missing files, lost contexts and reading pixels back are all things that tests ask for. */
const EXPECTED_MESSAGES = /Failed to load resource|CONTEXT_LOST_WEBGL|GPU stall due to ReadPixels/;

const viewerPage = (attributes) => `<!doctype html>
  <link rel="icon" href="data:,">
  <style>
    body { margin: 0 }
    plinth-viewer { width: ${VIEWER_SIZE.width}px; height: ${VIEWER_SIZE.height}px }
  </style>
  <script type="module" src="site/plinth-viewer.js"></script>
  <plinth-viewer ${attributes}></plinth-viewer>
  <input aria-label="Elsewhere">`;

class Session {
  #browser;
  #starting;
  #faults = [];
  #contextsOfTest = [];

  start() {
    const launch = () => launchBrowser('--js-flags=--expose-gc');
    return (this.#starting ??= Promise.all([launch(), Server.start()]).then((started) => {
      [this.#browser, this.server] = started;
    }));
  }

  /**
   * Opens a page. It is closed after the test, unless it `lasts`.
   * `prepare` runs in the page before its scripts; the other settings are Playwright's.
   */
  async openPage(url, { prepare, lasts, ...settings } = {}) {
    const viewport = { width: 320, height: 240 };
    const context = await this.#browser.newContext({ viewport, ...settings });
    if (!lasts) this.#contextsOfTest.push(context);
    const page = await context.newPage();
    page.on('pageerror', (error) => this.#faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/warning|error/.test(message.type()) && !EXPECTED_MESSAGES.test(message.text()))
        this.#faults.push(message.text());
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return page;
  }

  /** Opens a page that holds a viewer. */
  async open(url, settings) {
    return Viewer.on(await this.openPage(url, settings));
  }

  /** A page with little but the element. Unless it `warmsUp`, it fetches nothing ahead of need. */
  openViewer({ attributes = '', warmsUp = false, ...settings } = {}) {
    this.server.put({ 'viewer.html': viewerPage(warmsUp ? attributes : `${attributes} src=""`) });
    return this.open(this.server.url('viewer.html'), settings);
  }

  async endTest() {
    await Promise.all(this.#contextsOfTest.splice(0).map((context) => context.close()));
    this.server.reset();
    assert.deepEqual(this.#faults.splice(0), [], 'the page reported errors');
  }

  async close() {
    this.server?.close();
    await this.#browser?.close();
  }
}

export function useBrowser() {
  const session = new Session();
  before(() => session.start());
  afterEach(() => session.endTest());
  after(() => session.close());
  return session;
}

/**
 * One viewer for a file's tests, which saves compiling its shaders for each. Before each test it
 * is handed to `receive`, with its options at their defaults but for `options`.
 */
export function shareViewer(session, options, receive) {
  let viewer, defaults;
  beforeEach(async () => {
    viewer ??= await session.openViewer({ lasts: true });
    defaults ??= await viewer.run((element) => element.options);
    await viewer.set({ ...defaults, ...options });
    await viewer.setCamera({ fov: 45, projection: 'perspective' });
    receive(viewer);
  });
}
