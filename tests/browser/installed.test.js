import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openApp, waitForStatus } from '../support/browser-app.js';
import { pane } from '../support/browser-models.js';
import { SITE } from '../support/browser-server.js';
import { Viewer } from '../support/browser-viewer.js';
import { useBrowser } from '../support/browser.js';
import { writeZip } from '../support/zip-writer.js';

const session = useBrowser();

const siteFile = (name) => readFileSync(new URL(name, SITE), 'utf8');

/** By the name of each cache, the paths in it. */
const stored = (page) =>
  page.evaluate(async () => {
    const pathsIn = async (name) =>
      (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
    return Promise.all((await caches.keys()).map(async (name) => [name, await pathsIn(name)]));
  });

function takeSiteDown() {
  for (const path of ['', ...readdirSync(SITE, { recursive: true })])
    session.server.put({ [`site/${path}`]: (response) => response.destroy() });
}

test('the app takes a new version, stores no model, and works offline', async () => {
  session.server.put({ 'site/model.obj': pane() });
  const app = await openApp(session);
  const { page } = app;
  await app.until(() => navigator.serviceWorker.controller?.state === 'activated');
  await app.load('model.obj');
  const [[firstVersion, paths]] = await stored(page);
  assert.deepEqual(
    paths.filter((path) => /model\.obj|embed/.test(path)),
    [],
  );

  session.server.put({
    'site/index.html': siteFile('index.html').replace('<body>', '<body data-version="next">'),
    'site/service-worker.js': siteFile('service-worker.js').replace(/[0-9a-f]{64}/, 'next'),
  });
  assert.match(await page.evaluate(async () => (await fetch('index.html')).text()), /"next"/);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.getByText('A new version').waitFor();
  await app.until(() => navigator.serviceWorker.controller.state === 'activated');
  const versions = (await stored(page)).map(([name]) => name);
  assert.deepEqual(versions, [firstVersion.replace(/\w+$/, 'next')]);

  takeSiteDown();
  await page.goto(session.server.url('site/'));
  const offline = await Viewer.on(page);
  await waitForStatus(offline, 'Demo cube');
  assert.equal(await page.locator('body').getAttribute('data-version'), 'next');
  assert.equal((await offline.load({ 'a.zip': await writeZip({ 'a.obj': pane() }) })).triangles, 2);
});

test('it can be installed, and opens the files that the system hands it', async () => {
  const prepare = () => {
    const setConsumer = (take) => (window.launch = take);
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer } });
  };
  const app = await openApp(session, { prepare });
  const devtools = await app.page.context().newCDPSession(app.page);
  const { errors, data } = await devtools.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  assert.deepEqual(JSON.parse(data).file_handlers[0].accept['model/obj'], ['.obj']);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );

  await app.run((_, text) => {
    const file = new File([text], 'handed.obj');
    window.launch({ files: [{ name: file.name, getFile: async () => file }] });
  }, pane());
  await waitForStatus(app, 'handed.obj');
});
