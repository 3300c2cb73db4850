// A throwaway checkout holding the real serve.py, on a machine whose every program is a mock.
// Only the `plinth` command, which serve.py hands over to, runs on the real Node.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PYTHON = execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'], {
  encoding: 'utf8',
});

/** What each mock does after logging its call. `$SANDBOX/packages/NAME` is a Debian package. */
const PROGRAMS = {
  'apt-get':
    'for name; do [ ! -d "$SANDBOX/packages/$name" ] || /bin/cp -R "$SANDBOX/packages/$name/." "$SANDBOX/usr"; done',
  assimp: '',
  browser: '',
  chromium: '',
  cmake: 'echo "cmake version ${CMAKE_VERSION:-4.4.0}"',
  emcc: 'echo "emcc (like gcc) ${EMCC_VERSION:-4.0.9}"',
  emcmake:
    '/bin/mkdir -p build/cmake && : > build/cmake/Makefile; echo "with clang-$EM_CLANG_ADD_VERSION"',
  make: '',
  node: 'case $1 in */plinth.js) exec "$REAL_NODE" "$@";; esac; echo "v${NODE_VERSION:-26.0.0}"',
  npm: '/bin/mkdir -p node_modules && /bin/cp package-lock.json node_modules/.package-lock.json',
  sudo: 'exec "$@"',
};

const PACKAGES = {
  apt: ['bin/apt-get'],
  'assimp-utils': ['bin/assimp'],
  browser: ['bin/browser'],
  chromium: ['bin/chromium'],
  'clang-22': ['bin/clang-22'],
  cmake: ['bin/cmake'],
  emscripten: ['bin/emcc', 'bin/emcmake'],
  'libcglm-dev': ['include/cglm/cglm.h'],
  'libstb-dev': ['include/stb/stb_image.h'],
  'lld-22': ['bin/wasm-ld-22'],
  'llvm-22': ['bin/llvm-nm-22'],
  make: ['bin/make'],
  nodejs: ['bin/node'],
  npm: ['bin/npm'],
  sudo: ['bin/sudo'],
};

/** Runs a module as a program, with the two things that PATH cannot fake: the user and /usr. */
const LAUNCHER = `
import os, runpy, sys
from tools.dev import install
os.geteuid = lambda: int(os.environ["USER_ID"])
install.SYSTEM_PREFIXES[:] = [os.environ["SANDBOX"] + "/usr"]
runpy.run_module(sys.argv.pop(1), run_name="__main__")
`;

export class Sandbox {
  #test;

  /**
   * @param {import('node:test').TestContext} test
   * @param {{ without?: string[], env?: Record<string, string> }} [machine]
   *   `without` names the Debian packages that are not installed.
   */
  constructor(test, { without = [], env = {} } = {}) {
    this.#test = test;
    this.folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'plinth-')));
    test.after(() => fs.rmSync(this.folder, { recursive: true }));
    this.env = {
      PATH: this.path('usr/bin'),
      SANDBOX: this.folder,
      USER_ID: '0',
      REAL_NODE: process.execPath,
      ...env,
    };

    for (const path of ['serve.py', 'package.json', 'tools/dev', 'cli', 'web']) {
      fs.cpSync(join(ROOT, path), this.path(`checkout/${path}`), { recursive: true });
    }
    this.write({ 'checkout/build/site/index.html': 'the page', calls: '' });
    this.lock('1.0.0');
    for (const [name, paths] of Object.entries(PACKAGES)) {
      for (const path of paths) {
        const action = PROGRAMS[path.replace('bin/', '')] ?? '';
        this.mock(`packages/${name}/${path}`, action);
        if (!without.includes(name)) this.mock(`usr/${path}`, action);
      }
    }
  }

  /** @param {string} relative */
  path(relative) {
    return join(this.folder, relative);
  }

  /** @param {Record<string, string | Buffer>} files */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      fs.writeFileSync(this.path(path), content);
    }
  }

  /** @param {string} path @param {string} action Shell commands. */
  mock(path, action) {
    this.write({ [path]: `#!/bin/sh\necho "\${0##*/} $*" >> "$SANDBOX/calls"\n${action}\n` });
    fs.chmodSync(this.path(path), 0o755);
  }

  /** @param {string} version Of the one npm package in the lock file. */
  lock(version) {
    const packages = { '': {}, 'node_modules/lit': { version } };
    this.write({ 'checkout/package-lock.json': JSON.stringify({ packages }) });
  }

  /** The command lines that the mocks have seen since the last look. */
  takeCalls() {
    const calls = fs.readFileSync(this.path('calls'), 'utf8').split('\n').slice(0, -1);
    this.write({ calls: '' });
    return calls;
  }

  /** @param {string} module @param {string[]} args */
  #spawn(module, args) {
    const child = spawn(PYTHON, ['-c', LAUNCHER, module, ...args], {
      cwd: this.path('checkout'),
      env: this.env,
    });
    this.#test.after(() => child.kill());
    return child;
  }

  /**
   * Runs a Python module of the checkout to its end.
   * @param {string} module @param {...string} args
   */
  async run(module, ...args) {
    const child = this.#spawn(module, args);
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (output += text));
    const [status] = await once(child, 'close');
    return { status, output };
  }

  /**
   * Starts serve.py and waits for the address that it prints.
   * @param {...string} args
   */
  async start(...args) {
    const child = this.#spawn('serve', args);
    child.stderr.pipe(process.stderr);
    for await (const line of createInterface({ input: child.stdout })) {
      const [address] = line.match(/http:\S+/) ?? [];
      if (address) return new URL(address);
    }
    throw new Error('serve.py ended without serving');
  }

  /**
   * Serves some of the sandbox's files, and gives the page's address and its `model` URLs.
   * @param {...string} paths
   */
  async serve(...paths) {
    const page = await this.start('--no-browser', '--port=0', ...paths.map((p) => this.path(p)));
    const links = new URLSearchParams(page.hash.slice(1)).getAll('model');
    return { page, models: links.map((link) => new URL(link, page)) };
  }
}

/**
 * The status of a request sent exactly as given; `fetch` would tidy the path and refuse the header.
 * @param {URL} server @param {string} path @param {Record<string, string>} [headers]
 */
export async function rawStatus(server, path, headers = {}) {
  const sent = request({ host: server.hostname, port: server.port, path, headers, agent: false });
  const [response] = await once(sent.end(), 'response');
  return response.resume().statusCode;
}
