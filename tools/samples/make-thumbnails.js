// `node tools/samples/make-thumbnails.js` writes assets/thumbnails, from the site as it is built.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { listen } from '../../cli/server/server.js';
import { launchBrowser } from '../bench/browser.js';
import { toWebp } from './webp.js';

const FOLDER = new URL('../../assets/thumbnails/', import.meta.url);
const [WIDTH, SHOT] = [320, { width: 800, height: 600 }];
const MARGIN = 1.2;

/** The part of a picture round what is opaque in it, in the picture's shape. @param {Uint8Array} png */
function partToShow(png) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] < 255) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  const share = Math.min(MARGIN * Math.max((right - left) / width, (bottom - top) / height), 1);
  const [across, down] = [share * width, share * height];
  return [(left + right - across) / 2, (top + bottom - down) / 2, across, down];
}

const [browser, server] = await Promise.all([launchBrowser(), listen({}, 0)]);
const page = await browser.newPage({ viewport: SHOT, reducedMotion: 'reduce' });
page.setDefaultTimeout(120_000);

/** @param {string} id @param {Uint8Array} png */
const save = async (id, png, part = partToShow(png)) =>
  writeFileSync(new URL(`${id}.webp`, FOLDER), await toWebp(page, png, part, WIDTH));

await page.goto(server.origin);
const openGallery = () => page.getByRole('button', { name: 'Samples' }).click();
await openGallery();
await page.getByRole('dialog').getByRole('link').waitFor();
for (const choice of await page.getByRole('dialog').locator('button.sample').all()) {
  const id = `${(await choice.locator('img').getAttribute('src'))?.split(/[/.]/).at(-2)}`;
  await choice.click();
  const status = page.getByRole('status').filter({ hasText: `${id}.` });
  await status.waitFor();
  /** @type {(viewer: any, size: object) => Promise<Uint8Array>} */
  const shoot = async (viewer, size) => {
    await viewer.rendered();
    const png = await viewer.screenshot({ ...size, transparent: true });
    return new Uint8Array(await png.arrayBuffer());
  };
  await save(id, await page.locator('plinth-viewer').evaluate(shoot, SHOT));
  await openGallery();
}

await page.goto(`${server.origin}/pong.html`, { waitUntil: 'networkidle' });
await save('pong', await page.screenshot(), [100, 65, 600, 450]);

await browser.close();
server.close();
