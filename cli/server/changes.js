// Tells open pages when the files that they show have changed. web/app/live-reload.js listens.
import { statOf } from '../files/disk.js';

/** @import { ServerResponse } from 'node:http' */
/** @import { Route } from './server.js' */

/** Polling also sees files on network drives, files replaced by a rename, and files yet to come. */
const POLL_MS = 250;
/** A model may name any number of files that are not there. */
const MOST_ABSENT_FILES = 3000;

/** Empty if there is no such file. @param {string} path */
function fingerprintOf(path) {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

export class Changes {
  /** @type {Map<string, string>} */
  #fingerprints = new Map();
  /** @type {Set<ServerResponse>} */
  #pages = new Set();
  /** Differs after a restart too, when anything may have changed. */
  #version = Date.now();
  #isChanging = false;

  constructor() {
    setInterval(() => this.#poll(), POLL_MS).unref();
  }

  /** @param {string} path */
  watch(path) {
    if (this.#fingerprints.has(path)) return;
    const fingerprint = fingerprintOf(path);
    if (fingerprint || this.#fingerprints.size < MOST_ABSENT_FILES)
      this.#fingerprints.set(path, fingerprint);
  }

  /** An event stream of the files' version, starting with the present one. @type {Route} */
  route = (_names, response) => {
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    this.#pages.add(response.on('close', () => this.#pages.delete(response)));
    this.#announce(response);
  };

  /** @param {ServerResponse} page */
  #announce(page) {
    page.write(`data: ${this.#version}\n\n`);
  }

  #poll() {
    const wasChanging = this.#isChanging;
    this.#isChanging = false;
    for (const [path, earlier] of this.#fingerprints) {
      const fingerprint = fingerprintOf(path);
      this.#isChanging ||= fingerprint !== earlier;
      this.#fingerprints.set(path, fingerprint);
    }
    // An exporter takes a while to write its files, so this waits until they are still.
    if (!wasChanging || this.#isChanging) return;
    this.#version++;
    for (const page of this.#pages) this.#announce(page);
  }
}
