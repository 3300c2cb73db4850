// Runs the examples in docs/embedding.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Host, useServer } from '../support/browser-embed.js';
import { pane } from '../support/browser-models.js';
import { Viewer } from '../support/browser-viewer.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const shop = useServer();

const MANUAL = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');

const examplesIn = (language) =>
  [...MANUAL.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, it]) => it);

const onLoopback = (example) =>
  example
    .replaceAll('https://viewer.example/plinth', session.server.url('site'))
    .replaceAll('https://viewer.example', new URL(session.server.url('')).origin)
    .replaceAll('https://shop.example', new URL(shop.server.url('')).origin);

for (const [index, example] of examplesIn('html').entries()) {
  test(`HTML example ${index + 1} shows the chair`, async () => {
    shop.server.put({ 'chair.obj': pane(), 'page.html': `<!doctype html>${onLoopback(example)}` });
    const page = await session.openPage(shop.server.url('page.html'));
    if (example.includes('<output>')) await page.getByText('2 triangles').waitFor();
    await page.frameLocator('iframe').locator('plinth-viewer').waitFor();
    const viewer = await Viewer.on(page.frames()[1]);
    await viewer.until((element) => element.report);
    assert.deepEqual(await viewer.run((element) => element.report.models), ['chair.obj']);
  });
}

test("the example of embed.json lets the shop read the viewer's own models", async () => {
  session.server.put({ 'site/embed.json': onLoopback(examplesIn('json')[0]), 'own.obj': pane() });
  const host = await Host.open(session, shop.server, {
    src: session.server.url('site/embed.html'),
  });
  assert.equal((await host.call('load', session.server.url('own.obj'))).triangles, 2);
});
