import { on } from 'node:events';
import { open } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { planObj } from './catalog.js';

/**
 * Formats a model on every core and writes it in order, with only a few pieces in memory.
 * @param {string} path
 * @param {import('./catalog.js').Recipe} recipe
 */
export async function writeObj(path, recipe) {
  const { triangles, points, pieces } = planObj(recipe);
  const file = await open(path, 'w');
  const threads = Array.from({ length: Math.min(availableParallelism(), pieces.length) }, () => {
    const worker = new Worker(new URL('./piece-worker.js', import.meta.url), {
      workerData: recipe,
    });
    return { worker, answers: on(worker, 'message') };
  });
  const lookahead = 2 * threads.length;
  let requested = 0;
  let modelBytes = 0;
  try {
    for (let piece = 0; piece < pieces.length; piece++) {
      for (; requested < Math.min(pieces.length, piece + lookahead); requested++)
        threads[requested % threads.length].worker.postMessage(requested);
      const { value: message } = await threads[piece % threads.length].answers.next();
      const [bytes] = /** @type {[Uint8Array]} */ (message);
      await file.writev([bytes]);
      modelBytes += bytes.length;
    }
  } finally {
    await Promise.all([file.close(), ...threads.map(({ worker }) => worker.terminate())]);
  }
  return { triangles, points, modelBytes };
}
