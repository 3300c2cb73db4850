import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { quartersPng } from '../support/browser-images.js';
import { facing, pane, paneOf, terrain, texturedPane } from '../support/browser-models.js';
import { assertQuarters } from '../support/browser-pictures.js';
import { Server } from '../support/browser-server.js';
import { shareViewer, useBrowser } from '../support/browser.js';

const session = useBrowser();
let viewer;
shareViewer(session, { display: 'unlit' }, (it) => (viewer = it));

const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

async function startOtherServer(t, files) {
  const server = await Server.start();
  t.after(() => server.close());
  server.put(files);
  return server;
}

async function assertShowsTexture(url) {
  assert.deepEqual((await viewer.show(url, facing())).warnings, []);
  assertQuarters(await viewer.screenshot());
}

test('the MTL and its textures follow from one URL, each fetched once', async () => {
  const files = {
    'my house/model.obj': `mtllib paint/a b.mtl\n${pane({ material: 'wall' })}`,
    'my house/paint/a b.mtl': 'newmtl wall\nmap_Kd ..\\maps\\wall.png\nmap_Ka ../maps/wall.png',
    'my house/maps/wall.png': quartersPng(),
  };
  session.server.put(files);
  session.server.requests = [];
  await assertShowsTexture('my house/model.obj?version=2');
  assert.deepEqual(session.server.requests, Object.keys(files));
});

test('they follow on another origin too, also after a redirect', async (t) => {
  const other = await startOtherServer(t, texturedPane());
  await assertShowsTexture(other.url('model.obj'));
  session.server.put({ 'latest.obj': redirectTo(other.url('model.obj')) });
  await assertShowsTexture('latest.obj');
});

test("a reference never leads off the model's origin", async (t) => {
  const other = await startOtherServer(t, { 'skin.png': quartersPng() });
  for (const reference of [other.url('skin.png'), other.url('skin.png').replace('http:', '')]) {
    session.server.put(paneOf(`map_Kd ${reference}`));
    assert.deepEqual((await viewer.load('model.obj')).missing, [reference]);
  }
  assert.deepEqual(other.requests, []);
});

test('a side file that redirects off that origin counts as missing', async (t) => {
  const other = await startOtherServer(t, { 'skin.png': quartersPng() });
  session.server.put({ ...texturedPane(), 'skin.png': redirectTo(other.url('skin.png')) });
  assert.deepEqual((await viewer.load('model.obj')).missing, ['skin.png']);
});

test('a local file causes no request, whatever it names', async () => {
  session.server.put(texturedPane());
  const skin = session.server.url('skin.png');
  const { missing } = await viewer.load(paneOf(`map_Kd ${skin}\nmap_Ks /skin.png\nbump skin.png`));
  assert.equal(missing.length, 3);
  assert.deepEqual((await viewer.load({ 'a.obj': texturedPane()['model.obj'] })).missing, [
    'model.mtl',
  ]);
  assert.deepEqual(session.server.requests, []);
});

const FRONT_PAGE = '<!DOCTYPE html>\n<html><body>Please sign in</body></html>';

const FAILURES = {
  'a 404': [undefined, 'download-failed', /broken\.obj.*404/],
  'an HTML page': [FRONT_PAGE, 'html', /broken\.obj.*HTML/],
  'a dropped connection': [(response) => response.destroy(), 'download-failed', /broken\.obj/],
  'a cut download': [
    (response) =>
      response.writeHead(200, { 'content-length': 1e5 }).write(pane(), () => response.socket.end()),
    'download-cut',
    /broken\.obj.*cut short/,
  ],
  'a cut gzip file': [gzipSync(terrain(20)).subarray(0, 2000), 'archive-damaged', /broken\.obj/],
};
for (const [name, [answer, code, message]] of Object.entries(FAILURES)) {
  test(`${name} is named as such, and the earlier model stays`, async () => {
    await viewer.show(texturedPane(), facing());
    session.server.put({ 'broken.obj': answer });
    await assert.rejects(viewer.load('broken.obj'), { code, message });
    assertQuarters(await viewer.screenshot());
  });
}

test("a host's front page is not taken for a side file", async () => {
  session.server.put({ ...texturedPane(), 'model.mtl': FRONT_PAGE });
  assert.deepEqual((await viewer.load('model.obj')).missing, ['model.mtl']);
});

test('a .gz file opens, whether it is the file or the transfer that is packed', async () => {
  const packed = gzipSync(texturedPane()['model.obj']);
  session.server.put({
    ...texturedPane(),
    'file.obj.gz': packed,
    'transfer.obj': (response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed),
  });
  await assertShowsTexture('file.obj.gz');
  await assertShowsTexture('transfer.obj');
});

test('a model is parsed and shown while it downloads', async () => {
  const release = session.server.putSlowly('large.obj', terrain(330), pane());
  const shown = await viewer.expectEvent('progress', { visible: true });
  const loading = viewer.load('large.obj');
  assert.ok((await shown()).fraction < 1);
  release();
  assert.equal((await loading).triangles, 2 * 330 ** 2 + 2);
});
