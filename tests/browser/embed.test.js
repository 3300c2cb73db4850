import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Host, useServer } from '../support/browser-embed.js';
import { facing, pane, paneOf, texturedPane } from '../support/browser-models.js';
import { assertColor, assertQuarters, BLUE, Picture, RED } from '../support/browser-pictures.js';
import { SITE } from '../support/browser-server.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const home = useServer();

const openHost = (hash = '', settings) =>
  Host.open(session, home.server, {
    src: session.server.url(`site/embed.html${hash}`),
    ...settings,
  });
const pictureOf = async (host) =>
  new Picture(await host.call('screenshot', { width: 64, height: 64 }));

test('the host loads, steers and hears events', async () => {
  const host = await openHost();
  assert.equal((await host.call('load', paneOf('Kd 1 0 0'))).triangles, 2);
  await host.call('set', { display: 'unlit', background: 'blue' });
  await host.call('setCamera', facing({ span: 4 }));
  await host.call('rendered');
  const picture = await pictureOf(host);
  assertColor(picture.center, RED);
  assertColor(picture.pixel(0, 0), BLUE);
  assert.deepEqual(await host.call('getCamera'), facing({ span: 4 }));
  assert.equal((await host.call('getOptions')).display, 'unlit');
  assert.equal((await host.call('inspect')).area, 4);
  await assert.rejects(host.call('set', { display: 'x-ray' }), { code: 'bad-argument' });

  await assert.rejects(host.call('load', 'absent.obj'), { code: 'download-failed' });
  assert.match((await host.waitForEvent('error')).message, /absent\.obj.*404/);
  await host.frame.getByRole('alert').filter({ hasText: 'absent.obj' }).waitFor();
  assert.equal(await host.frame.getByRole('progressbar').count(), 0);
  assert.equal(await host.call('getReport'), null);
  const events = new Set((await host.takeMessages()).flatMap(({ event }) => event ?? []));
  assert.deepEqual(events, new Set(['ready', 'progress', 'load', 'error', 'camera-change']));

  home.server.putSlowly('slow.obj', pane());
  const [displaced, newest, , camera] = await host.page.evaluate(
    ([obj, view]) =>
      Promise.all([
        window.call('load', ['slow.obj']),
        window.call('load', [{ 'a.obj': obj }]),
        window.call('setCamera', [view]),
        window.call('getCamera', []),
      ]),
    [pane(), facing({ span: 9 })],
  );
  assert.equal(displaced.error.name, 'AbortError');
  assert.deepEqual(newest.result.models, ['a.obj']);
  assert.deepEqual(camera.result, facing({ span: 9 }));
  assert.deepEqual(await host.call('getCamera'), facing({ span: 9 }));
});

test('only the parent is answered, and a call that is at fault gets an error', async () => {
  const host = await openHost();
  await host.waitForEvent('ready');
  const request = { plinth: 1, id: 1, method: 'set', args: [{ display: 'unlit' }] };
  await host.frame.evaluate((request) => postMessage(request, '*'), request);
  await host.page.evaluate(() => {
    for (const [id, method] of ['remove', 'constructor', 'disconnectedCallback'].entries())
      frames[0].postMessage({ plinth: 1, id, method }, '*');
  });
  assert.equal((await host.call('getOptions')).display, 'shaded');
  const replies = (await host.takeMessages()).filter(({ id }) => typeof id === 'number');
  assert.deepEqual(
    replies.map(({ id, error }) => [id, error.code]),
    [0, 1, 2].map((id) => [id, 'bad-argument']),
  );

  home.server.putSlowly('slow.obj', pane());
  const cutShort = assert.rejects(host.call('load', 'slow.obj'), { code: 'disconnected' });
  await host.frame.getByRole('progressbar').waitFor();
  await host.frame.evaluate(() => location.reload());
  await cutShort;
});

test("the frame follows its link, and Online3DViewer's", async () => {
  home.server.put({ ...paneOf('Kd 1 0 0'), 'two.obj': pane() + pane() });
  const model = `model=${home.server.url('model.obj')}`;
  const host = await openHost(`#${model}&display=unlit&camera=0,0,9,0,0,0,0,1,0,30&alt=A+red+pane`);
  assert.equal((await host.waitForEvent('load')).triangles, 2);
  assert.deepEqual(await host.call('getCamera'), { ...facing(), eye: [0, 0, 9], fov: 30 });
  assertColor((await pictureOf(host)).center, RED);
  assert.equal(await host.frame.getByRole('img', { name: 'A red pane' }).count(), 1);

  const viewer = await host.viewer();
  await host.changeLink(`#${model}&background=blue`);
  await viewer.until(
    ({ options }) => options.background === 'blue' && options.display === 'shaded',
  );
  assert.equal(home.server.requests.filter((path) => path === 'model.obj').length, 1);

  await host.takeMessages();
  await host.changeLink(
    `#${model},${home.server.url('two.obj')}$camera=0,0,7,0,0,0,0,1,0,45` +
      '$projectionmode=orthographic$backgroundcolor=255,0,0,255$edgesettings=off,0,0,0,1',
  );
  assert.equal((await host.waitForEvent('load')).triangles, 6);
  const wanted = { ...facing({ projection: 'orthographic' }), eye: [0, 0, 7] };
  assert.deepEqual(await host.call('getCamera'), wanted);
  assertColor((await pictureOf(host)).pixel(0, 0), RED);
});

test('a transparent frame shows the host, and lets it scroll until it is clicked', async () => {
  const style = 'body { background: blue; height: 2000px }';
  const host = await openHost('#background=transparent', { style, colorScheme: 'dark' });
  const { page } = host;
  await host.call('load', { 'model.obj': pane() });
  await host.call('setCamera', facing({ span: 20 }));
  await host.call('rendered');
  assertColor(new Picture(await page.screenshot()).pixel(40, 75), BLUE);

  await page.mouse.move(60, 60);
  await page.mouse.wheel(0, 20);
  await page.waitForFunction(() => scrollY === 20);
  assert.deepEqual(await host.call('getCamera'), facing({ span: 20 }));
  await page.mouse.click(60, 40);
  await host.call('rendered');
  await page.mouse.wheel(0, 20);
  await (
    await host.viewer()
  ).until(({ camera }, z) => camera.eye[2] > z, facing({ span: 20 }).eye[2]);
  assert.equal(await page.evaluate(() => scrollY), 20);
});

test('it works sandboxed, from a deep folder, under the documented policy', async () => {
  const manual = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
  const [, policy] = /^Content-Security-Policy: (.*)$/m.exec(manual);
  const headers = {
    'content-security-policy': policy.replace('https://shop.example', home.server.url('')),
  };
  for (const name of readdirSync(SITE).filter((name) => name.includes('.'))) {
    const content = readFileSync(new URL(name, SITE));
    session.server.put({
      [`a/b c/${name}`]: (response) => response.writeHead(200, headers).end(content),
    });
  }
  home.server.put(texturedPane());
  for (const attributes of ['', 'sandbox="allow-scripts"']) {
    const src = session.server.url('a/b c/embed.html#display=unlit');
    const host = await Host.open(session, home.server, { src, attributes });
    assert.deepEqual((await host.call('load', 'model.obj')).warnings, []);
    await host.call('setCamera', facing());
    assertQuarters(await pictureOf(host));
  }
});

test('showing an OBJ with a texture fetches at most 100,000 bytes of the site, gzipped', async (t) => {
  if (!/ 3\.1\.6 /.test(execFileSync('emcc', ['--version'])))
    return t.skip("Only Emscripten 3.1.6's runtime is trimmed to fit.");
  home.server.put(texturedPane());
  const host = await openHost(`#model=${home.server.url('model.obj')}`);
  assert.equal((await host.waitForEvent('load')).textures, 1);
  await setTimeout(1000); // What it fetches at rest counts too.

  const sizes = [...session.server.siteFiles].map((name) => [
    name,
    gzipSync(readFileSync(new URL(name, SITE)), { level: 9 }).length,
  ]);
  assert.ok(session.server.siteFiles.has('plinth-worker.js'));
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  assert.ok(total <= 100_000, `${total} bytes:\n${sizes.join('\n')}`);
});
