import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drop, onDisk, openApp, waitForStatus } from '../support/browser-app.js';
import { facing, pane } from '../support/browser-models.js';
import { Viewer } from '../support/browser-viewer.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

const press = (page, name) => page.getByRole('button', { name }).click();
const valueOf = (page, name) => page.getByRole('textbox', { name }).inputValue();

test('the link and the snippet show the same view, whatever the names hold', async (t) => {
  const name = 'a&b$c=d,e.obj';
  const alt = '"><img src=x> & $camera=1';
  const [x, y, z] = [5_400_000.125, 0, 0];
  const camera = { ...facing({ projection: 'orthographic' }), eye: [x, y, 3.5], target: [x, y, z] };
  session.server.put({ [name]: pane({ center: [x, y, z] }) });
  const app = await openApp(session, { permissions: ['clipboard-read', 'clipboard-write'] });
  const { page } = app;
  await page.evaluate((name) => (location.hash = new URLSearchParams({ model: `/${name}` })), name);
  await waitForStatus(app, name);
  await app.set({ background: '#102030' });
  await app.setCamera(camera);

  await press(page, 'Share');
  await page.getByText('only on this computer').waitFor();
  await page.getByLabel('Description').fill(alt);
  const link = await valueOf(page, 'Link');
  await press(page, 'Copy embed code');
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  await press(page, 'Close');

  // A local file has no address until the user gives one.
  await drop(app, onDisk(t, { 'local.obj': pane() }));
  await press(page, 'Share');
  await page.getByText('only on your device').waitFor();
  await page.getByLabel('Address of the model').fill('javascript:void 0');
  assert.equal(await page.getByRole('textbox', { name: 'Link' }).count(), 0);
  await page.getByLabel('Address of the model').fill('https://shop.example/local.obj');
  assert.match(await valueOf(page, 'Link'), /#model=https:\/\/shop\.example\/local\.obj&camera=/);

  session.server.put({ 'blog.html': `<!doctype html>${snippet}` });
  await page.goto(session.server.url('blog.html'));
  await page.frameLocator('iframe').locator('plinth-viewer').waitFor();
  assert.equal(await page.locator('body *').count(), 1);
  assert.equal(await page.locator('iframe').getAttribute('title'), alt);
  async function assertSameView(frame) {
    const viewer = await Viewer.on(frame);
    await viewer.until((element) => element.report);
    assert.deepEqual(await viewer.camera(), camera);
    const shown = await viewer.run((it) => [
      it.report.models,
      it.options.background,
      it.getAttribute('alt'),
    ]);
    assert.deepEqual(shown, [[name], '#102030', alt]);
  }
  await assertSameView(page.frames()[1]);
  await page.goto(link);
  await assertSameView(page);
});
