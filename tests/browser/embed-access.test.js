// Who may read a model through the frame. The viewer's own origin stands for the intranet.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Host, useServer } from '../support/browser-embed.js';
import { pane, paneOf } from '../support/browser-models.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const home = useServer();

const SECRET_PLACE = [700, 800, 900];
const SECRET = pane({ center: SECRET_PLACE });
const READING = ['screenshot', 'getReport', 'getCamera', 'getOptions', 'inspect', 'rendered'];

const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();
const secretUrl = () => session.server.url('secret.obj');

function openHost(hash = '', settings) {
  session.server.put({ 'secret.obj': SECRET });
  const src = session.server.url(`site/embed.html${hash}`);
  return Host.open(session, home.server, { src, ...settings });
}

async function assertRefused(host) {
  for (const method of READING) await assert.rejects(host.call(method), { code: 'forbidden' });
}

const untilShown = async (host) => (await host.viewer()).until((element) => element.report);
const untilFailed = (host) => host.frame.getByRole('alert').filter({ hasText: '.obj' }).waitFor();

/** A load may be announced, and the camera reset, before the first answer to a request. */
const tellsOfModel = ({ event, detail }) =>
  event === 'progress'
    ? detail.total > 0 || detail.visible
    : event === 'camera-change'
      ? detail.camera.target.some(Boolean)
      : event && event !== 'ready';

test("a stranger's page may steer a model that it did not supply, but learns nothing", async () => {
  const host = await openHost(`#model=/secret.obj&origins=${home.server.url('')}`);
  await untilShown(host);
  await assertRefused(host);
  await host.page.evaluate(() =>
    frames[0].postMessage({ plinth: 1, id: 7, method: 'export', args: ['glb'] }, '*'),
  );
  // Errors would tell where the target is, and how many models there are.
  assert.equal(await host.call('setCamera', { eye: SECRET_PLACE }), undefined);
  assert.equal(await host.call('place', 5, {}), undefined);
  assert.equal(await host.call('set', { display: 'unlit' }), undefined);
  assert.equal(await host.call('setCamera', { fov: 20 }), undefined);
  const viewer = await host.viewer();
  assert.equal((await viewer.camera()).fov, 20);
  await assert.rejects(host.call('add', { 'mine.obj': pane() }), { code: 'forbidden' });
  assert.equal(await viewer.run((element) => element.report.models.length), 1);
  await assertRefused(host);
  const messages = await host.takeMessages();
  assert.equal(messages.find(({ id }) => id === 7).error.code, 'forbidden');
  assert.deepEqual(
    messages.flatMap(({ event }) => event ?? []),
    ['ready'],
  );

  // Nothing brings back the scene or its camera: a load that fails, a reset, or the visitor's Tab.
  await host.call('setCamera', { eye: [0, 0, 0] });
  await viewer.run((element) => element.focus());
  await host.page.keyboard.down('Shift');
  await assert.rejects(host.call('load', { 'empty.obj': '' }), { code: 'empty' });
  assert.equal(await host.call('getReport'), null);
  await host.call('resetView');
  await host.page.keyboard.press('Tab');
  await host.page.keyboard.up('Shift');
  assert.ok(Math.hypot(...(await host.call('getCamera')).target) < 10);
  assert.equal((await host.call('load', { 'mine.obj': pane() })).triangles, 2);
});

test('where a file ends up counts, and neither progress nor failure is told', async () => {
  const host = await openHost();
  session.server.put({ 'secret.mtl': 'newmtl only\nKd 1 0 0' });
  session.server.putSlowly('endless.obj', SECRET);
  home.server.put({
    'moved.obj': redirectTo(secretUrl()),
    'probe.obj': redirectTo(session.server.url('absent.obj')),
    'cut.obj': (response) => response.destroy(),
  });
  const cases = [
    [secretUrl(), untilShown],
    [session.server.url('absent.obj'), untilFailed],
    [session.server.url('endless.obj'), () => {}],
    ['moved.obj', untilShown],
    ['probe.obj', untilFailed],
    ['cut.obj', untilFailed],
  ];
  for (const [url, untilDone] of cases) {
    assert.equal(await host.call('load', url), undefined, url);
    await untilDone(host);
    await assertRefused(host);
    assert.deepEqual((await host.takeMessages()).filter(tellsOfModel), [], url);
  }

  for (const sideFile of ['secret.mtl', 'absent.mtl']) {
    home.server.put({ ...paneOf(''), 'model.mtl': redirectTo(session.server.url(sideFile)) });
    assert.equal(await host.call('load', 'model.obj'), undefined, sideFile);
    await untilShown(host);
    await assertRefused(host);
  }
  // A side file that is simply absent from the host does no harm.
  home.server.put(paneOf('map_Kd absent.png'));
  assert.deepEqual((await host.call('load', 'model.obj')).missing, ['absent.png']);
});

test("a file that the visitor drops is never the parent's, even during a call", async () => {
  const host = await openHost();
  await host.call('load', paneOf('Kd 1 0 0'));
  const drop = (name, text) =>
    host.frame.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      [name, text],
    );
  const viewer = await host.viewer();
  // A lost context holds the picture back until the file is in.
  const losing = await host.frame.evaluateHandle(() => {
    const canvas = document.querySelector('plinth-viewer').shadowRoot.querySelector('canvas');
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    Math.random = () => 1000; // Puts off the frame's attempt at a new context.
    extension.loseContext();
    return extension;
  });
  const refused = assert.rejects(host.call('screenshot'), { code: 'forbidden' });
  await host.call('getOptions');
  await drop('model.mtl', 'newmtl only\nKd 0 1 0');
  await refused;
  await losing.evaluate((extension) => extension.restoreContext());

  await drop('diary.obj', SECRET);
  await viewer.until((element) => element.report?.models[0] === 'diary.obj');
  await assertRefused(host);
});

test('a parent of the origin null reads its own bytes, and nothing else', async () => {
  session.server.put({ 'site/embed.json': JSON.stringify({ origins: ['data:,'] }) });
  const headers = { 'content-security-policy': 'sandbox allow-scripts' };
  const host = await openHost('', { headers, attributes: 'sandbox="allow-scripts"' });
  assert.equal((await host.call('load', { 'mine.obj': pane() })).triangles, 2);
  for (const url of [secretUrl(), `data:,${encodeURIComponent(SECRET)}`]) {
    assert.equal(await host.call('load', url), undefined);
    await untilShown(host);
    await assertRefused(host);
  }
});

test("cookies go with downloads, and other pages read, only on the owner's word", async () => {
  const cookie = { name: 'visitor', value: 'ada', domain: '127.0.0.1', path: '/' };
  const storageState = { cookies: [{ ...cookie, expires: -1 }] };
  const cookies = [];
  const noting = (content) => (response) => {
    cookies.push(response.req.headers.cookie);
    response.end(content);
  };
  for (const [path, content] of Object.entries(paneOf('Kd 1 0 0')))
    session.server.put({ [path]: noting(content) });
  const link = '#model=/model.obj&credentials=include';

  await untilShown(await openHost(link, { storageState }));
  assert.deepEqual(cookies.splice(0), [undefined, undefined]);

  const settings = { origins: [home.server.url('')], credentials: 'same-origin' };
  session.server.put({ 'site/embed.json': JSON.stringify(settings) });
  const host = await openHost(link, { storageState });
  assert.equal((await host.waitForEvent('load')).materials, 1);
  assert.deepEqual(cookies, ['visitor=ada', 'visitor=ada']);
  assert.deepEqual((await host.call('load', secretUrl())).bounds[0], [699, 799, 900]);
});

test('every method refuses or only steers, and no event is sent, whatever the visitor does', async () => {
  const host = await openHost('#grid=true');
  await host.call('load', { 'mine.obj': pane() });
  const viewer = await host.viewer();
  const useEverything = async () => {
    await viewer.run(async (it) => {
      await it.measure({ kind: 'point', points: [it.camera.target] });
      await it.setSections([{ normal: [1, 0, 0] }]);
      await it.select(0);
      await it.setLights([{ type: 'ambient' }]);
      await it.export('stl');
      it.place(0, {});
      it.set({ grid: !it.options.grid });
      await it.rendered();
    });
    const picked = await viewer.expectEvent('pick');
    await host.page.mouse.click(30, 30);
    await picked();
    await host.page.keyboard.press('=');
    await host.call('set', {});
    return new Set((await host.takeMessages()).flatMap(({ event }) => event ?? []));
  };
  const heard = await useEverything();
  const changes = ['measurements', 'sections', 'parts', 'objects', 'lights', 'grid', 'options'];
  for (const event of ['pick', 'export', ...changes.map((name) => `${name}-change`)])
    assert.ok(heard.has(event), event);

  await host.call('load', secretUrl());
  await viewer.until((it) => it.report?.models[0].endsWith('secret.obj'));
  await host.takeMessages();
  assert.deepEqual(await useEverything(), new Set());
  const methods = (await host.page.evaluate(() => window.methods())).filter(
    (name) => !['load', 'clear'].includes(name),
  );
  const answered = [];
  for (const method of methods) {
    const args = { export: ['glb'], add: ['mine.obj'] }[method] ?? [];
    const outcome = await host.call(method, ...args).catch(({ code }) => code);
    if (outcome !== 'forbidden') answered.push([method, outcome]);
  }
  assert.ok(methods.includes('export'));
  const steering = 'frame moveCamera place resetView set setCamera setLights viewFrom'.split(' ');
  assert.deepEqual(
    answered.sort(),
    steering.map((method) => [method, undefined]),
  );

  await host.call('clear');
  for (const method of ['measurements', 'sections', 'objects', 'parts'])
    assert.deepEqual(await host.call(method), [], method);
});

test('a picture under way does not keep a cleared model within reach', async () => {
  const host = await openHost('#model=/secret.obj');
  await untilShown(host);
  await host.frame.evaluate(async () => {
    const { prototype } = WebGL2RenderingContext;
    const { getSyncParameter } = prototype;
    await new Promise((onWaiting) => {
      prototype.getSyncParameter = () => (onWaiting(), prototype.UNSIGNALED);
      document.querySelector('plinth-viewer').screenshot();
    });
    setTimeout(() => Object.assign(prototype, { getSyncParameter }), 500);
  });
  await host.call('clear');
  await host.call('frame');
  assert.ok(Math.hypot(...(await host.call('getCamera')).target) < 10);
});
