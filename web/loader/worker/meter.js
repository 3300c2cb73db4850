// Adds up the progress of all files, in bytes as they are stored.

/** @import { Progress } from '../types.js' */

const EVERY_MS = 30;

export class Meter {
  /** @type {Map<string, { loaded: number, total: number | null }>} */
  #files = new Map();
  #reportedAt = -Infinity;
  #fraction = 0;
  #report;

  /** @param {(progress: Progress) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /** Starts a file, or starts it again. @param {string} id @param {number | null} total Null if unknown. */
  expect(id, total) {
    this.#files.set(id, { loaded: 0, total });
  }

  /** @param {string} id @param {number} bytes */
  advance(id, bytes) {
    const file = this.#files.get(id);
    if (file) file.loaded = Math.min(file.loaded + bytes, file.total ?? Infinity);
    if (performance.now() - this.#reportedAt < EVERY_MS) return;
    this.#reportedAt = performance.now();

    let [loaded, total, known] = [0, 0, true];
    for (const each of this.#files.values()) {
      loaded += each.loaded;
      total += each.total ?? each.loaded;
      known &&= each.total !== null;
    }
    // Textures come to light on the way, and must not make the bar run back. 1 is for "drawn".
    if (known && total) this.#fraction = Math.max(this.#fraction, (0.99 * loaded) / total);
    this.#report({ loaded: Math.round(loaded), total, fraction: known ? this.#fraction : null });
  }

  /** @param {string} id */
  finish(id) {
    const file = this.#files.get(id);
    if (!file) return;
    file.total ??= file.loaded;
    this.advance(id, file.total);
  }
}
