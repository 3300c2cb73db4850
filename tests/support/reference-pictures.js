// Compares a screenshot with its picture in tests/pictures. With ACCEPT_PICTURES=1 it writes that
// picture instead: look at each before committing it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { Picture } from './browser-pictures.js';

const MOST_DIFFERENT = 0.005;

export function assertLooksLike(name, picture) {
  const file = new URL(`../pictures/${name}.png`, import.meta.url);
  const { data, width, height } = picture;
  if (process.env.ACCEPT_PICTURES) writeFileSync(file, PNG.sync.write({ data, width, height }));
  const wanted = new Picture(readFileSync(file));
  const different = pixelmatch(data, wanted.data, null, width, height, { threshold: 0.04 });
  assert.ok(
    different <= MOST_DIFFERENT * width * height,
    `${different} pixels are not as in ${name}.png`,
  );
}
