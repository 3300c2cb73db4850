import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Sandbox } from './sandbox.js';

const INSTALL = 'apt-get install --yes --no-install-recommends';
const CLANG = ['clang-22', 'lld-22', 'llvm-22'];

/** @param {Sandbox} sandbox @param {RegExp} pattern */
const callsLike = (sandbox, pattern) => sandbox.takeCalls().filter((call) => pattern.test(call));

/** @param {Sandbox} sandbox */
const buildOnly = (sandbox) => sandbox.run('serve', '--build-only');

test('a fresh machine gets every package, is told which, and builds', async (t) => {
  const without = ['emscripten', 'make', 'libcglm-dev', 'libstb-dev'];
  const sandbox = new Sandbox(t, { without: [...without, 'chromium'] });
  const { status, output } = await buildOnly(sandbox);
  assert.equal(status, 0, output);
  assert.match(output, /Installing Emscripten, Make, .*cglm/);
  const calls = callsLike(sandbox, /^(?!.*--version)/);
  assert.deepEqual(calls.slice(0, 2), ['apt-get update', `${INSTALL} ${without.join(' ')}`]);
  assert.match(calls.slice(2).join('\n'), /^npm ci .*\nemcmake cmake .*Release.*\ncmake --build /m);
});

test('a current emcc on PATH is used as it is', async (t) => {
  const sandbox = new Sandbox(t, { without: ['libcglm-dev', ...CLANG] });
  const { output } = await buildOnly(sandbox);
  assert.deepEqual(callsLike(sandbox, /install/), [`${INSTALL} libcglm-dev`]);
  assert.doesNotMatch(output, /with clang-22/);
});

test("Debian's emcc is lent a Clang that knows C23", async (t) => {
  const without = ['emscripten', ...CLANG];
  const sandbox = new Sandbox(t, { without, env: { EMCC_VERSION: '3.1.6' } });
  const { output } = await buildOnly(sandbox);
  assert.deepEqual(callsLike(sandbox, /install/), [
    `${INSTALL} emscripten`,
    `${INSTALL} ${CLANG.join(' ')}`,
  ]);
  assert.match(output, /with clang-22/);
});

test('sudo is used when the user is not root', async (t) => {
  const sandbox = new Sandbox(t, { without: ['emscripten'], env: { USER_ID: '1000' } });
  await buildOnly(sandbox);
  assert.deepEqual(callsLike(sandbox, /^sudo/), [
    'sudo apt-get update',
    `sudo ${INSTALL} emscripten`,
  ]);
});

for (const [lacking, advice] of /** @type {const} */ ([
  ['sudo', /As root, run: apt-get install emscripten libcglm-dev/],
  ['apt', /Please install Emscripten, the cglm headers/],
])) {
  test(`without ${lacking}, it names what to install`, async (t) => {
    const without = [lacking, 'emscripten', 'libcglm-dev'];
    const sandbox = new Sandbox(t, { without, env: { USER_ID: '1000' } });
    const { status, output } = await buildOnly(sandbox);
    assert.equal(status, 1);
    assert.match(output, advice);
    assert.deepEqual(callsLike(sandbox, /^(?!.*--version)/), []);
  });
}

test('a failed installation stops with a message, not a traceback', async (t) => {
  const sandbox = new Sandbox(t, { without: ['emscripten'] });
  sandbox.mock('usr/bin/apt-get', 'exit 100');
  const { status, output } = await buildOnly(sandbox);
  assert.equal(status, 1);
  assert.match(output, /error: `apt-get install .*` failed with status 100/);
  assert.doesNotMatch(output, /Traceback/);
});

test('a second start installs and configures nothing, until the lock file changes', async (t) => {
  const sandbox = new Sandbox(t);
  const setUp = /^(apt-get|npm|emcmake)/;
  await buildOnly(sandbox);
  sandbox.takeCalls();
  await buildOnly(sandbox);
  assert.deepEqual(callsLike(sandbox, setUp), []);
  sandbox.lock('2.0.0');
  await buildOnly(sandbox);
  assert.match(callsLike(sandbox, setUp).join('\n'), /^npm ci .*$/);
});

for (const [machine, advice] of [
  [{ env: { NODE_VERSION: '24.9.1' } }, /needs Node\.js 26 or newer, and this is 24\.9\.1/],
  [{ env: { CMAKE_VERSION: '3.25.1' } }, /needs CMake 4\.4 or newer, and this is 3\.25\.1/],
  [{ without: ['nodejs'] }, /needs Node\.js 26 or newer, and there is none/],
]) {
  test(`with ${JSON.stringify(machine)}, it asks for the current tool first`, async (t) => {
    const sandbox = new Sandbox(t, { without: ['emscripten'], ...machine });
    const { status, output } = await buildOnly(sandbox);
    assert.equal(status, 1);
    assert.match(output, advice);
    assert.deepEqual(callsLike(sandbox, /apt-get/), []);
  });
}

test('testing installs Chromium, builds the sanitized modules and runs every test', async (t) => {
  const sandbox = new Sandbox(t, { without: ['chromium'] });
  sandbox.write({
    'checkout/tests/a.test.js': '',
    'checkout/tests/deep/er/b.test.js': '',
    'checkout/tests/support.js': '',
  });
  await sandbox.run('tools.dev.test');
  const [install, build, run] = callsLike(sandbox, /install|--build|--test/);
  assert.equal(install, `${INSTALL} chromium`);
  assert.match(build, /--target all sanitized$/);
  assert.match(run, /--test-concurrency=2 \S+ tests\/a\.test\.js tests\/deep\/er\/b\.test\.js$/);
});

test('testing takes the browser that CHROMIUM names, and fails when a test does', async (t) => {
  const sandbox = new Sandbox(t, { without: ['chromium'], env: { CHROMIUM: 'browser' } });
  sandbox.write({ 'checkout/tests/a.test.js': '' });
  sandbox.mock('usr/bin/node', '[ "$1" = --version ] && echo v26.0.0');
  const { status, output } = await sandbox.run('tools.dev.test');
  assert.equal(status, 1);
  assert.match(output, /`node --test .*` failed/);
  assert.deepEqual(callsLike(sandbox, /apt-get/), []);
});
