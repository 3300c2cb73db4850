import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Sandbox } from './sandbox.js';

/** Runs the script as `npm COMMAND` would from a folder. @param {Sandbox} sandbox */
function prepare(sandbox, command, folder) {
  Object.assign(sandbox.env, {
    npm_command: command,
    npm_config_local_prefix: sandbox.path(folder),
  });
  return sandbox.run('tools.dev.prepare');
}

test("installing the checkout's own dependencies builds nothing", async (t) => {
  const sandbox = new Sandbox(t);
  for (const command of ['ci', 'install'])
    assert.equal((await prepare(sandbox, command, 'checkout')).status, 0);
  assert.deepEqual(sandbox.takeCalls(), []);
});

test('packing builds, and the install that it starts cannot come back to it', async (t) => {
  const sandbox = new Sandbox(t);
  await prepare(sandbox, 'pack', 'checkout');
  assert.match(
    sandbox.takeCalls().join('\n'),
    /^npm ci .*--ignore-scripts.*^cmake --build .*^node tools\/build-types\.js$/ms,
  );
});

test("another project's install is told what is missing, and sudo is left alone", async (t) => {
  const sandbox = new Sandbox(t, { without: ['emscripten'], env: { USER_ID: '1000' } });
  const { status, output } = await prepare(sandbox, 'install', 'their-project');
  assert.equal(status, 1);
  assert.match(output, /Please install Emscripten/);
  assert.deepEqual(sandbox.takeCalls(), []);
});
