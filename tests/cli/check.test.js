import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findChromium } from '../../cli/programs.js';
import { launchBrowser } from '../../tools/bench/browser.js';
import { PAINTS, pane, paneOf } from '../support/browser-models.js';
import { assertColor, BLUE, RED } from '../support/browser-pictures.js';
import { Folder, inside, PLINTH } from './folder.js';

const MARKUP = `<img src=x onerror="alert(1)"> & '#%?`;

const folder = new Folder(
  { after },
  {
    [`m/${MARKUP}\x1b[2J.obj`]: `mtllib <b>.mtl\n${pane()}`,
    ...inside('m/blue', paneOf(PAINTS.blue)),
    ...inside('m/clear', paneOf('d 0.001')),
    'm/empty.obj': '',
    'm/flat.obj': 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n',
    'm/points.obj': 'v 0 0 0\nv 1 1 1\n',
    ...inside('m/red', paneOf(PAINTS.red)),
    'm/.hidden/a.obj': '',
    'm/node_modules/a.obj': '',
  },
);
let run, results, browser, page;

/** Has the folder's browser note its process id at each start. Gives a reader of those. */
function recordLaunches(folder) {
  const start = `echo $$ >> "${folder.path('launches')}"; exec "${findChromium()}" "$@"`;
  folder.env.CHROMIUM = folder.script('browser', start);
  return () => folder.text('launches').trim().split('\n').map(Number);
}
const launches = recordLaunches(folder);

before(async () => {
  const flags = '--json --junit out/junit.xml --thumbnails out --display unlit';
  [run, browser] = await Promise.all([
    folder.plinth('check', 'm', ...flags.split(' ')),
    launchBrowser(),
  ]);
  results = JSON.parse(run.stdout);
  page = await browser.newPage();
});
after(() => browser?.close());

test('each model in a folder is judged, in one browser', () => {
  assert.deepEqual(
    results.models.map(({ file, status, passed }) => [file, status, passed]),
    [
      [`m/${MARKUP}\x1b[2J.obj`, 'warned', true],
      ['m/blue/model.obj', 'ok', true],
      ['m/clear/model.obj', 'blank', false],
      ['m/empty.obj', 'refused', false],
      ['m/flat.obj', 'blank', false],
      ['m/points.obj', 'ok', true],
      ['m/red/model.obj', 'ok', true],
    ],
  );
  assert.deepEqual(results.counts, { ok: 3, warned: 1, blank: 2, refused: 1 });
  assert.deepEqual([run.status, results.passed, launches().length], [1, false, 1]);
  assert.equal(results.models[1].report.triangles, 2);
  assert.match(results.models[3].error.message, /empty\.obj/);
});

test('progress is shown, and no name can command the terminal', () => {
  assert.match(run.stderr, /^\[4\/7\] REFUSED m\/empty\.obj\n {4}\S/m);
  assert.match(run.stderr, /^Failed: 3 ok, 1 warned, 2 blank, 1 refused \(7 models/m);
  assert.ok(!run.stderr.includes('\x1b'));
});

test('models of one name get a thumbnail each', () => {
  const [blue, red] = [1, 6].map((i) => folder.picture(`out/${results.models[i].thumbnail}`));
  assert.deepEqual([blue.width, blue.height], [256, 256]);
  assertColor(blue.center, BLUE);
  assertColor(red.center, RED);
});

test('the contact sheet shows the worst first, and names stay text', async () => {
  await page.goto(pathToFileURL(folder.path('out/index.html')).href);
  assert.deepEqual(
    await page.locator('strong').allTextContents(),
    'refused blank blank warned ok ok ok'.split(' '),
  );
  assert.equal(await page.locator('.warned h2').textContent(), `${MARKUP}\ufffd[2J.obj`);
  assert.match(await page.locator('.warned li').first().textContent(), /<b>\.mtl/);
  const widths = await page.$$eval('img', (images) =>
    Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))),
  );
  assert.deepEqual(widths, Array(6).fill(256));
});

test('the JUnit report is well-formed, with a failure for each bad model', async () => {
  const read = (text) => {
    const xml = new DOMParser().parseFromString(text, 'application/xml');
    const values = (selector, name) =>
      [...xml.querySelectorAll(selector)].map((element) => element.getAttribute(name));
    return {
      isBroken: Boolean(xml.querySelector('parsererror')),
      totals: ['tests', 'failures'].flatMap((name) => values('testsuite', name)),
      firstName: values('testcase', 'name')[0],
      failures: values('failure', 'type'),
    };
  };
  assert.deepEqual(await page.evaluate(read, folder.text('out/junit.xml')), {
    isBroken: false,
    totals: ['7', '3'],
    firstName: `m/${MARKUP}\ufffd[2J.obj`,
    failures: ['blank', results.models[3].error.code, 'blank'],
  });
});

test('a warning fails only with --strict', async (t) => {
  const folder = new Folder(t, paneOf('map_Kd gone.png'));
  const runs = await Promise.all([[], ['--strict']].map((f) => folder.plinth('check', '.', ...f)));
  assert.deepEqual(
    runs.map(({ status }) => status),
    [0, 1],
  );
  assert.match(runs[1].stdout, /WARNED +model\.obj .*\n.*gone\.png/);
});

test('a model that takes too long, or whose browser dies, costs only itself', async (t) => {
  const copies = Array.from({ length: 30 }, (_, i) => [`b${i}.obj`, pane()]);
  const folder = new Folder(t, { 'a.obj': pane(), ...Object.fromEntries(copies) });
  truncateSync(folder.path('a.obj'), 2 ** 40); // Sparse.
  const launches = recordLaunches(folder);
  const check = folder.start(PLINTH, 'check', '.', '--json', '--timeout=6', '--size=16x16');
  await check.printed(/\[2\/31\]/);
  process.kill(launches().at(-1), 'SIGKILL');
  const { models } = JSON.parse((await check.ended).stdout);
  assert.deepEqual(
    models.flatMap(({ error }) => error?.code ?? []),
    ['timeout', 'crashed'],
  );
  assert.equal(models.at(-1).status, 'ok');
});
