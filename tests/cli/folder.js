// A user's throwaway folder, and the programs that they run in it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BROWSER_FLAGS } from '../../tools/bench/browser.js';
import { Picture } from '../support/browser-pictures.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PLINTH = join(ROOT, 'cli/plinth.js');

/** As in a user's shell: without what `npm test` adds, and with a browser that starts anywhere. */
const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name)),
  ),
  npm_config_registry: process.env.npm_config_registry,
  npm_config_cache: process.env.npm_config_cache,
  npm_config_prefer_offline: 'true',
  CHROMIUM_FLAGS: [...BROWSER_FLAGS, '--no-sandbox'].join(' '),
};

/** The same files, inside a subfolder. */
export const inside = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

export class Folder {
  env = { ...ENVIRONMENT };
  #running = new Set();

  /** @param {{ after: (cleanUp: () => unknown) => void }} scope A test, or a file's hooks. */
  constructor(scope, files = {}) {
    this.root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'plinth-')));
    scope.after(async () => {
      await Promise.all([...this.#running].map((child) => child.kill() && once(child, 'exit')));
      fs.rmSync(this.root, { recursive: true });
    });
    this.write(files);
  }

  path(relative) {
    return join(this.root, relative);
  }

  write(files, options) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      fs.writeFileSync(this.path(path), content, options);
    }
  }

  /** Writes a shell script, and gives its path. */
  script(path, commands) {
    this.write({ [path]: `#!/bin/sh\n${commands}\n` }, { mode: 0o755 });
    return this.path(path);
  }

  text(path) {
    return fs.readFileSync(this.path(path), 'utf8');
  }

  picture(path) {
    return new Picture(fs.readFileSync(this.path(path)));
  }

  /** Gives `ended`, and `printed(pattern)`, which waits for a match in the program's output. */
  start(program, ...args) {
    const child = spawn(program, args, { cwd: this.root, env: this.env });
    this.#running.add(child.on('exit', () => this.#running.delete(child)));
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
        child.emit('output');
      });
    const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
    const printed = async (pattern) => {
      for (;;) {
        const match = (output.stdout + output.stderr).match(pattern);
        if (match) return match[0];
        const { stderr } = await Promise.race([ended, once(child, 'output')]);
        assert.equal(stderr, undefined, `${program} ended without ${pattern}: ${stderr}`);
      }
    };
    return { ended, printed };
  }

  /** Gives its standard output. */
  async succeed(program, ...args) {
    const { status, stdout, stderr } = await this.start(program, ...args).ended;
    assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
    return stdout;
  }

  plinth(...args) {
    return this.start(process.execPath, PLINTH, ...args).ended;
  }
}
