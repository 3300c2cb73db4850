// `npm run test:firefox`. Playwright cannot drive a stock Firefox, so the page reports for itself.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { quartersTga } from '../support/browser-images.js';
import { facing, pane, paneOf } from '../support/browser-models.js';
import { assertQuarters, Picture } from '../support/browser-pictures.js';
import { Server } from '../support/browser-server.js';

const preferencesFor = ({ hostname, port }) => ({
  'webgl.force-enabled': true, // Software GL is on its blocklist.
  'browser.aboutwelcome.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  // Firefox's own services get no further than the test's server. Loopback bypasses a proxy.
  'network.proxy.type': 1,
  'network.proxy.http': hostname,
  'network.proxy.http_port': Number(port),
  'network.proxy.ssl': hostname,
  'network.proxy.ssl_port': Number(port),
});

/** Runs in the host page. */
async function visit({ site, camera }) {
  const { connect } = await import(`${site}plinth-client.js`);
  const addFrame = (attributes) =>
    document.body.appendChild(Object.assign(document.createElement('iframe'), attributes));

  async function tryEmbed(attributes) {
    const viewer = await connect(
      addFrame({ src: `${site}embed.html#display=unlit`, ...attributes }),
    );
    const { triangles } = await viewer.load('model.obj');
    const takePicture = async () => {
      await viewer.setCamera(camera);
      return [...(await (await viewer.screenshot({ width: 64, height: 64 })).bytes())];
    };
    const pngs = [await takePicture()];
    // Exporting a TGA takes WebGL in a worker.
    for (const file of [await viewer.export('glb'), await viewer.export('obj')]) {
      await viewer.load([file]);
      pngs.push(await takePicture());
    }
    await viewer.load(new URL('../secret.obj', site));
    const refusal = await viewer.screenshot().catch(({ code }) => code);
    return { triangles, refusal, pngs };
  }

  const embeds = [await tryEmbed({}), await tryEmbed({ sandbox: 'allow-scripts' })];
  const app = addFrame({ src: 'site/index.html#model=/model.obj' });
  while (!app.contentDocument?.title.includes('·')) await new Promise((go) => setTimeout(go, 50));
  return { embeds, appTitle: app.contentDocument.title };
}

/** Gives a promise that rejects if Firefox cannot start, or quits. */
async function runFirefox(t, url) {
  const profile = mkdtempSync(join(tmpdir(), 'plinth-firefox-'));
  const lines = Object.entries(preferencesFor(new URL(url))).map(
    ([name, it]) => `user_pref("${name}", ${JSON.stringify(it)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = ['--no-remote', '--profile', profile, url];
  const firefox = spawn(process.env.FIREFOX || 'firefox-esr', flags, { stdio: 'ignore' });
  const exited = once(firefox, 'exit');
  t.after(async () => {
    firefox.kill();
    await exited.catch(() => {});
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  await exited;
  throw new Error('Firefox quit. Without a display, run this under xvfb-run.');
}

test('the embed and the app work in Firefox', { timeout: 120_000 }, async (t) => {
  const [viewer, host] = await Promise.all([Server.start(), Server.start()]);
  t.after(() => [viewer, host].forEach((server) => server.close()));
  const given = JSON.stringify({ site: viewer.url('site/'), camera: facing() });
  viewer.put({ 'secret.obj': pane() });
  host.put({
    ...paneOf('map_Kd skin.tga', { 'skin.tga': quartersTga() }),
    'host.html': `<!doctype html><meta charset="utf-8"><body><script type="module">
      const outcome = await (${visit})(${given}).catch((error) => ({ error: String(error) }));
      fetch('outcome', { method: 'POST', body: JSON.stringify(outcome) });
    </script>`,
  });
  const outcome = new Promise((resolve) =>
    host.put({ outcome: (response) => json(response.req).then(resolve) }),
  );

  const firefox = runFirefox(t, host.url('host.html'));
  const { error, embeds, appTitle } = await Promise.race([outcome, firefox]);
  assert.equal(error, undefined);
  for (const { pngs, ...rest } of embeds) {
    assert.deepEqual(rest, { triangles: 2, refusal: 'forbidden' });
    for (const png of pngs) assertQuarters(new Picture(png));
  }
  assert.equal(appTitle, 'model.obj · Plinth');
});
