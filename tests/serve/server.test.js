import assert from 'node:assert/strict';
import { symlinkSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { rawStatus, Sandbox } from './sandbox.js';

test('the site is served with the right types, and never from a cache', async (t) => {
  const sandbox = new Sandbox(t);
  const types = {
    'index.html': 'text/html; charset=utf-8',
    'app.js': 'text/javascript; charset=utf-8',
    'app.css': 'text/css; charset=utf-8',
    'engine.wasm': 'application/wasm',
    'assets/cube.bmp': 'image/bmp',
  };
  const { page } = await sandbox.serve();
  assert.equal(page.hash, '');
  assert.equal(await (await fetch(page.origin)).text(), 'the page');
  for (const [name, type] of Object.entries(types)) {
    sandbox.write({ [`checkout/build/site/${name}`]: `rebuilt ${name}` });
    const response = await fetch(new URL(`${name}?v=1`, page));
    assert.equal(await response.text(), `rebuilt ${name}`);
    assert.equal(response.headers.get('content-type'), type);
    assert.equal(response.headers.get('cache-control'), 'no-store');
  }
});

test('it listens on 127.0.0.1 alone, and refuses a foreign Host', async (t) => {
  const { page } = await new Sandbox(t).serve();
  assert.equal(page.hostname, '127.0.0.1');
  assert.equal(await rawStatus(page, '/', { host: `localhost:${page.port}` }), 200);
  for (const host of ['evil.example', `127.0.0.1.evil.example:${page.port}`, 'localhost@evil']) {
    assert.equal(await rawStatus(page, '/', { host }), 403, host);
  }
});

test('no path leads out of the site, and no folder is listed', async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write({ 'checkout/build/site/assets/cube.obj': '', 'secret.txt': '', 'm/a.obj': '' });
  symlinkSync(sandbox.path('secret.txt'), sandbox.path('checkout/build/site/link.txt'));
  const { page } = await sandbox.serve('m/a.obj');
  for (const path of [
    '/../../serve.py',
    '/%2e%2e/%2e%2e/serve.py',
    '/..%2f..%2fserve.py',
    `/${sandbox.path('secret.txt')}`,
    '/link.txt',
    '/index.html%00',
    `/${'x'.repeat(5000)}`,
    '/assets/',
    '/files/',
    `/files${sandbox.path('m')}/`,
    `/files${sandbox.path('secret.txt')}`,
    `/files${sandbox.path('m/a.obj')}/../../secret.txt`,
  ]) {
    assert.equal(await rawStatus(page, path), 404, path);
  }
});

test('every named file becomes a model value, whatever its name', async (t) => {
  const sandbox = new Sandbox(t);
  const names = ['a b&c=d#e+f%20?.obj', '小屋.obj', 'skin.png'];
  for (const name of names) sandbox.write({ [name]: name });
  const { models } = await sandbox.serve(...names);
  assert.deepEqual(await Promise.all(models.map(async (url) => (await fetch(url)).text())), names);
});

test('a folder opens every model in it', async (t) => {
  const sandbox = new Sandbox(t);
  const models = ['m/a.OBJ', 'm/b.zip', 'm/sub/c.obj.gz'];
  for (const path of [...models, 'm/a.mtl', 'm/._a.obj', 'out.obj']) sandbox.write({ [path]: '' });
  symlinkSync(sandbox.path('out.obj'), sandbox.path('m/link.obj'));
  assert.deepEqual(
    (await sandbox.serve('m')).models.map((url) => url.pathname),
    models.map((path) => `/files${sandbox.path(path)}`),
  );
});

test('a missing file is refused before any work, and a folder without models after', async (t) => {
  const sandbox = new Sandbox(t);
  assert.match((await sandbox.run('serve', 'nope.obj')).output, /no file or folder nope\.obj/);
  assert.deepEqual(sandbox.takeCalls(), []);
  assert.match((await sandbox.run('serve', 'tools')).output, /There is no model/);
});

test('a huge model and its side files come at once', { timeout: 20_000 }, async (t) => {
  const sandbox = new Sandbox(t);
  const size = 200 * 2 ** 30; // Sparse, and far too much to read within the time limit.
  sandbox.write({ 'scan.obj': 'mtllib a.mtl\n', 'a.mtl': 'map_Kd a.png', 'a.png': '' });
  truncateSync(sandbox.path('scan.obj'), size);
  const [model] = (await sandbox.serve('scan.obj')).models;

  const response = await fetch(model);
  assert.equal(response.headers.get('content-length'), String(size));
  const reader = response.body.getReader();
  assert.match(Buffer.from((await reader.read()).value).toString(), /^mtllib/);
  assert.equal((await fetch(new URL('a.png', model))).status, 200);
  assert.equal((await fetch(new URL('missing.png', model))).status, 404);
  await reader.cancel();
});

test('a taken default port is passed over, but a chosen one is not', async (t) => {
  const sandbox = new Sandbox(t);
  const first = await sandbox.start('--no-browser');
  const second = await sandbox.start('--no-browser');
  assert.notEqual(second.port, first.port);
  const { status, output } = await sandbox.run('serve', '--no-browser', '--port', first.port);
  assert.equal(status, 1);
  assert.match(output, /is in use/);
});

test('the browser is opened on the model', { timeout: 20_000 }, async (t) => {
  const sandbox = new Sandbox(t, { env: { BROWSER: 'browser' } });
  sandbox.mock('usr/bin/browser', 'echo "$1" > "$SANDBOX/checkout/build/site/opened"');
  sandbox.write({ 'checkout/a.obj': '' });
  const page = await sandbox.start('a.obj', '--port=0');
  let opened = '';
  while (!opened.startsWith('http')) {
    await setTimeout(20, null, { signal: t.signal });
    opened = await (await fetch(new URL('opened', page))).text();
  }
  assert.equal(opened.trim(), page.href);
  assert.equal(page.hash, `#model=files${sandbox.path('checkout/a.obj')}`);
});
