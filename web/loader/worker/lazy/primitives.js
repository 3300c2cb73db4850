// A helper's share of a glTF: it reads a batch's indices, then the vertices that they cite, and has
// C build them. It is apart from the reader, so that helpers need not load glTF-Transform.
import { listCorners } from '../gltf/corners.js';
import { accessorOf, readSpans, spanOf } from '../gltf/spans.js';
import { importLazily } from '../import-lazily.js';

/** @import { Batch } from '../gltf/batches.js' */

/** @type {import('../jobs.js').LazyJob} Replies with the batch's chunks. */
export async function build(
  /** @type {Batch & { module: WebAssembly.Module }} */ { stretches, hasUvs, hasColors, module },
  { toolkit, urls, release },
) {
  (await importLazily(urls.toolkit)).adopt(module);
  const lists = await listCorners(toolkit, stretches);
  const inputs = stretches.flatMap(({ layers, influences }, i) =>
    [...layers, ...influences.map((layout) => ({ layout }))].map(({ layout, ...use }) => ({
      use,
      layout,
      spans: lists[i].ranges.map((range) => spanOf(layout, ...range)),
    })),
  );
  const bytesOf = await readSpans(inputs.flatMap(({ spans }) => spans));

  let [meshesGiven, inputsGiven] = [0, 0];
  const nextMesh = () => {
    const { layers, influences, pose, placements, material, opaque } = stretches[meshesGiven];
    const counts = { layerCount: layers.length, influenceSets: influences.length / 2 };
    return { ...lists[meshesGiven++], ...counts, pose, placements, material, opaque };
  };
  const nextAccessor = () => {
    const { use, layout, spans } = inputs[inputsGiven++];
    return { ...use, ...accessorOf(layout, spans.map(bytesOf)) };
  };
  const request = { meshCount: stretches.length, hasUvs, hasColors, nextMesh, nextAccessor };
  const reply = await toolkit.call('gltf_build_batch', request);
  release([
    lists,
    [...new Set(inputs.flatMap(({ spans }) => spans.map((span) => bytesOf(span).buffer)))],
  ]);
  return reply;
}
