// Notices when the browser takes a viewer's WebGL context, and when it gives it back.
import { dropContext } from './gpu.js';

/** @import { Gpu } from './gpu.js' */
/**
 * @typedef {object} ContextListener
 * @property {() => void} onLost
 * @property {() => void} onRestored
 * @property {() => void} onAbandoned It is time to ask for a new context instead.
 */

/** Frames that lose their contexts to one another wait a growing, random multiple of this. */
const RETRY_MS = 1000;

export class ContextWatch {
  isLost = false;

  #gpu;
  #listener;
  #retries = 0;

  /** @param {Gpu} gpu @param {ContextListener} listener */
  constructor(gpu, listener) {
    this.#gpu = gpu;
    this.#listener = listener;
  }

  /** Call it for each new context. */
  start() {
    const { canvas, gl, lease } = this.#gpu;
    const { onLost, onRestored, onAbandoned } = this.#listener;
    const isOurs = () => gl === this.#gpu.gl;
    /** @param {boolean} mayComeBack */
    const lose = (mayComeBack) => {
      this.isLost = true;
      onLost();
      if (mayComeBack) return;
      lease.isCrowded = true;
      const wait = RETRY_MS * ++this.#retries * (1 + Math.random());
      setTimeout(() => isOurs() && this.isLost && onAbandoned(), wait);
    };
    // It went while the engine was starting, when no one was there to ask for it back.
    if (this.#gpu.isLost) queueMicrotask(() => lose(false));
    canvas?.addEventListener('webglcontextlost', (event) => {
      if (!isOurs()) return;
      event.preventDefault(); // Asks for it back.
      // That of a frame probably went to another, and stays away while that one keeps it.
      lose(window === top);
    });
    canvas?.addEventListener('webglcontextrestored', () => {
      if (!isOurs()) return dropContext(gl);
      this.#gpu.open();
      this.isLost = false;
      onRestored();
    });
  }
}
