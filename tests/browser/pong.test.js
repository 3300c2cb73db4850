import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();

/** Counts draws, frames and sounds, and runs the game's clock eight times as fast once asked to. */
function spy() {
  const counts = (window.counts = { drawArraysInstanced: 0, clear: 0, start: 0 });
  const owners = [WebGL2RenderingContext, WebGL2RenderingContext, AudioBufferSourceNode];
  Object.keys(counts).forEach((name, i) => {
    owners[i].prototype[name] = new Proxy(owners[i].prototype[name], {
      apply: (...call) => (counts[name]++, Reflect.apply(...call)),
    });
  });
  const now = performance.now.bind(performance);
  performance.now = () => now() * (window.haste ?? 1);
}

async function openGame() {
  const settings = { prepare: spy, viewport: { width: 640, height: 400 } };
  const page = await session.openPage(session.server.url('site/pong.html'), settings);
  const shows = (text) =>
    page.getByRole('status').filter({ hasText: text }).waitFor({ state: 'attached' });
  await shows('Menu: Play');
  return { page, shows, counts: () => page.evaluate(() => window.counts) };
}

/** How far down the canvas the left paddle's middle is, from 0 to 1. */
async function leftPaddle(page) {
  const { data, width, height } = PNG.sync.read(await page.locator('canvas').screenshot());
  const rows = [];
  for (let at = 0; at < width * height; at++)
    if (at % width < width / 4 && data[4 * at + 2] > 180) rows.push(at / width / height);
  return (rows[0] + rows.at(-1)) / 2;
}

test('a match is played with the keys, with sound, in one draw call a frame', async () => {
  const { page, shows, counts } = await openGame();
  await page.keyboard.press('ArrowDown');
  await shows('Menu: Quit');
  await page.keyboard.press('w');
  await page.keyboard.press('Enter');
  await shows('0 to 0');
  assert.ok(Math.abs((await leftPaddle(page)) - 0.5) < 0.02);

  // A score may be shown for less time than it takes to look.
  const seen = await page.getByRole('status').evaluateHandle((status) => {
    const texts = [];
    new MutationObserver(() => texts.push(status.textContent)).observe(status, { childList: true });
    return texts;
  });
  await page.keyboard.down('w');
  await page.keyboard.down('ArrowUp');
  let height = 0.5;
  for (let looks = 0; looks < 50 && height >= 0.2; looks++) height = await leftPaddle(page);
  assert.ok(height < 0.2);
  await page.evaluate(() => (window.haste = 8));
  await shows('Menu: Play');
  assert.match((await seen.jsonValue()).at(-2), /wins, (3 to [0-2]|[0-2] to 3)$/);
  const { drawArraysInstanced, clear, start } = await counts();
  assert.ok(drawArraysInstanced > 10 && drawArraysInstanced <= clear);
  assert.ok(start >= 6, 'three for the menu, and three scores');
});

test('M mutes, and Quit goes back to the viewer', async () => {
  const { page, shows, counts } = await openGame();
  await page.keyboard.press('m');
  await page.keyboard.press('s');
  await shows('Menu: Quit');
  assert.equal((await counts()).start, 0);
  await page.keyboard.press('Enter');
  await page.waitForURL(session.server.url('site/index.html'), { waitUntil: 'commit' });
});
