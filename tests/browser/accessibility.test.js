import { test } from 'node:test';
import { openApp } from '../support/browser-app.js';
import { assertAccessible } from '../support/browser-axe.js';
import { pane, paneOf } from '../support/browser-models.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

test('axe finds nothing in the embed', async () => {
  session.server.put({ 'model.obj': pane() });
  const viewer = await session.open(session.server.url('site/embed.html#model=/model.obj'));
  const { page } = viewer;
  await viewer.until((element) => element.report);
  await page.keyboard.press('Tab');
  await assertAccessible(page, 'with a model');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.evaluate(() => (location.hash = 'model=/absent.obj'));
  await page.getByText('absent.obj').waitFor();
  await assertAccessible(page, 'with an error');
});

test('axe finds nothing in the app, its panels or its dialogs', async () => {
  const viewer = await openApp(session, { viewport: { width: 800, height: 600 } });
  const { page } = viewer;
  await assertAccessible(page, 'at the start');
  for (const button of await page
    .getByRole('navigation', { name: 'Panels' })
    .getByRole('button')
    .all()) {
    await button.click();
    await assertAccessible(page, await button.innerText());
  }
  for (const name of ['Save a picture', 'Keys and gestures']) {
    await page.getByRole('button', { name }).click();
    await assertAccessible(page, name);
    await page.keyboard.press('Escape');
  }

  await page.getByRole('button', { name: 'dark theme' }).click();
  await viewer.load(paneOf('map_Kd absent.png'));
  await viewer.load({ 'empty.obj': '' }).catch(() => {});
  await page.getByRole('button', { name: 'Dismiss' }).waitFor();
  await assertAccessible(page, 'with problems and an error');
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByLabel('Address of the model').fill('https://shop.example/chair.obj');
  await assertAccessible(page, 'sharing');
});
