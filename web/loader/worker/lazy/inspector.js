// Takes models through the passes of src/analysis/inspection.h.
import { ChunkSupply, largestChunk, sum } from '../../chunk-supply.js';

/** @import { WasmModule } from '../../../wasm/module.js' */
/** @import { LentModel } from '../../chunk-supply.js' */

/** Of the time, for a model that needs each of pl_inspection_pass. */
const PASS_SHARES = [0.15, 0.65, 0.1, 0.1];

/** @param {WasmModule} wasm @param {ChunkSupply} supply @param {LentModel} model */
async function inspectModel(wasm, supply, model) {
  const count = model.weights.length;
  const chunk = await supply.get(model, largestChunk(model));
  const primitives = sum(model.weights);
  const { inspection } = wasm.call('open_inspection', { ...model, chunk, count, primitives });
  /** @type {(chunk: ArrayBuffer, number: number) => void} */
  const feed = (chunk, number) => wasm.call('feed_inspection', { inspection, chunk, number });
  for (const share of PASS_SHARES) {
    const { wanted } = wasm.call('list_wanted', { inspection, count });
    await supply.pass(model, share, feed, new Uint32Array(wanted));
    wasm.call('advance_inspection', { inspection });
  }
  return wasm.call('close_inspection', { inspection });
}

/** @type {import('../jobs.js').LazyJob} Gives the findings of each of the request's `models`. */
export async function inspect(request, context) {
  const supply = new ChunkSupply(request, context);
  const findings = [];
  // A failure drops the instance, and with it whatever the inspection held.
  for (const model of request.models)
    findings.push(await context.toolkit.use((wasm) => inspectModel(wasm, supply, model)));
  return findings;
}
