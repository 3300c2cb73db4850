import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { parseArguments } from '../../cli/arguments.js';
import { attributeOf, defaultOptions, OPTIONS } from '../../web/element/options.js';
import { pane } from '../support/browser-models.js';
import { Folder, ROOT } from './folder.js';

const folder = new Folder({ after }, { 'a.obj': pane(), 'empty/notes.txt': '' });

for (const [line, advice] of Object.entries({
  '': /Name a command/,
  paint: /no command "paint"/,
  check: /Name the files or folders/,
  'check b.obj': /no file or folder b\.obj/,
  'check empty': /no model in empty/,
  'check a.obj --quick': /Unknown option '--quick'/,
  'check a.obj --thumbnails': /argument missing/,
  'check a.obj --timeout 0': /--timeout must be a whole number/,
  'check a.obj --display glossy': /"display" must be one of shaded, unlit/,
  'render -o a.png': /Name a model/,
  'render a.obj': /-o OUT\.png/,
  'render a.obj -o a.obj': /-o OUT\.png/,
  'render a.obj -o a.png --size 800': /like 800x600/,
  'render a.obj -o a.png --size 800x99999': /from 1 to 16384/,
  'render a.obj -o a.png --camera -1,2,3': /ten numbers/,
  'render a.obj -o a.png --background plaid': /"background" must be a CSS colour/,
  'view --port http': /--port must be a whole number/,
})) {
  test(`"plinth ${line}" is wrong usage`, async () => {
    const { status, stdout, stderr } = await folder.plinth(...line.split(' ').filter(Boolean));
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' }, stderr);
    assert.match(stderr, advice);
    assert.doesNotMatch(stderr, /^\s+at /m);
  });
}

test("the help lists the viewer's options, and the manual the command's own flags", async () => {
  const manual = readFileSync(`${ROOT}/docs/cli.md`, 'utf8');
  for (const command of ['view', 'render', 'check']) {
    const { status, stdout } = await folder.plinth(command, '--help');
    const [own, viewers] = stdout.split('Viewer options:');
    assert.equal(status, 0);
    for (const name of Object.keys(OPTIONS)) assert.ok(viewers.includes(`--${attributeOf(name)} `));
    for (const flag of own.match(/--[a-z-]+/g)) assert.ok(manual.includes(`\`${flag}`), flag);
  }
  assert.match((await folder.plinth('--version')).stdout, /^\d+\.\d+\.\d+/);
});

test('each viewer option is read from its flag with the type that the viewer wants', () => {
  const words = Object.entries(defaultOptions()).flatMap(([name, value]) => [
    `--${attributeOf(name)}`,
    String(value),
  ]);
  assert.deepEqual(parseArguments({ flags: {} }, words).options, defaultOptions());
});

test('a browser that is absent or does not start is explained, and no model is blamed', async (t) => {
  const machine = new Folder(t, { 'a.obj': pane() });
  for (const [CHROMIUM, advice] of [
    ['', /Neither Chrome nor Chromium was found/],
    ['nowhere', /CHROMIUM is set to nowhere/],
    [machine.script('broken', 'exit 1'), /broken did not start/],
  ]) {
    Object.assign(machine.env, { CHROMIUM, PATH: machine.root });
    if (!CHROMIUM && process.platform !== 'linux') continue; // It is not on PATH that it is found.
    const { status, stderr } = await machine.plinth('check', 'a.obj');
    assert.equal(status, 2);
    assert.match(stderr, advice);
  }
});
