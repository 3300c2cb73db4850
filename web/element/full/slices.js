// Long work on the page's own thread.
import { nextTask } from '../waiting.js';

const SLICE_MS = 8;

/**
 * Runs `steps` to its end, and lets the page breathe wherever it yields after a slice of time.
 * @template T
 * @param {Generator<unknown, T>} steps
 */
export async function inSlices(steps) {
  for (let since = performance.now(); ;) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() - since < SLICE_MS) continue;
    await nextTask();
    since = performance.now();
  }
}

/**
 * Repeats an engine call that does a little `from` a number on, for as long as it gives a `next`.
 * Each reply is part of the following request. Gives the last.
 * @param {import('../gpu.js').Gpu} gpu
 * @param {string} name
 * @param {object} request
 * @returns {Generator<false, any>}
 */
export function* inSteps(gpu, name, request) {
  let reply = gpu.call(name, request);
  while (reply.next) {
    yield false;
    reply = gpu.call(name, { ...request, ...reply, from: reply.next });
  }
  return reply;
}
