// `node tools/samples/make-thumbnails.js` writes assets/thumbnails, from the site as it is built.
import { mkdirSync, writeFileSync } from 'node:fs';
import { listen } from '../../cli/server/server.js';
import { launchBrowser } from '../bench/browser.js';
import { toWebp } from './webp.js';

const FOLDER = new URL('../../assets/thumbnails/', import.meta.url);
const [WIDTH, LARGE] = [320, { width: 800, height: 600 }];

const [browser, server] = await Promise.all([launchBrowser(), listen({}, 0)]);
const page = await browser.newPage({ viewport: LARGE, reducedMotion: 'reduce' });
page.setDefaultTimeout(120_000);
mkdirSync(FOLDER, { recursive: true });

/** @param {string} id @param {Uint8Array} png */
const save = async (id, png) =>
  writeFileSync(new URL(`${id}.webp`, FOLDER), await toWebp(page, png, WIDTH));

await page.goto(server.origin);
const openGallery = () => page.getByRole('button', { name: 'Samples' }).click();
const choices = page.getByRole('dialog').locator('button.sample');
await openGallery();
for (const choice of await choices.all()) {
  const id = /(\w+)\.webp$/.exec((await choice.locator('img').getAttribute('src')) ?? '')?.[1];
  await choice.click();
  await page
    .getByRole('status')
    .filter({ hasText: `${id}.` })
    .waitFor();
  const png = await page
    .locator('plinth-viewer')
    .evaluate(async (/** @type {any} */ viewer, size) => {
      await viewer.rendered();
      // Framing leaves more room round a model than a thumbnail can spare.
      const { fov } = viewer.camera;
      const isOutside = fov === 45;
      if (isOutside) viewer.camera = { fov: 36 };
      const taking = viewer.screenshot({ ...size, transparent: isOutside });
      viewer.camera = { fov };
      return new Uint8Array(await (await taking).arrayBuffer());
    }, LARGE);
  await save(`${id}`, png);
  await openGallery();
}

await page.goto(`${server.origin}/pong.html`);
await page.waitForLoadState('networkidle');
await page.keyboard.press('Space');
await page.waitForTimeout(1500);
await save('pong', await page.screenshot());

await browser.close();
server.close();
