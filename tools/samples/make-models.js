// `node tools/samples/make-models.js` writes assets/samples.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { launchBrowser } from '../bench/browser.js';
import { hall } from './hall.js';
import { knot } from './knot.js';
import { room } from './room.js';
import { teapot } from './teapot.js';
import { wall } from './wall.js';
import { toWebp } from './webp.js';

const FOLDER = new URL('../../assets/samples/', import.meta.url);

const browser = await launchBrowser();
const page = await browser.newPage();
/** @type {Parameters<typeof wall>[0]} */
const encode = (size, pixels) => {
  const image = Object.assign(new PNG({ width: size, height: size }), {
    data: Buffer.from(pixels),
  });
  return toWebp(page, PNG.sync.write(image), [0, 0, size, size], size);
};
const files = { ...teapot(), ...knot(), ...room(), ...(await hall()), ...(await wall(encode)) };
await browser.close();

mkdirSync(FOLDER, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(new URL(name, FOLDER), content);
