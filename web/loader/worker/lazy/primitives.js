// A helper's share of a glTF: it reads a batch's indices, then the vertices that they cite, and has
// C build them. It is apart from the reader, so that helpers need not load glTF-Transform.
import { listCorners } from '../gltf/corners.js';
import { accessorOf, readSpans, spanOf } from '../gltf/spans.js';
import { importLazily } from '../import-lazily.js';

/** @import { Batch } from '../gltf/batches.js' */

/**
 * Replies with the batch's chunks.
 * @param {Batch & { module: WebAssembly.Module }} request
 * @param {import('../jobs.js').LazyContext} context
 */
export async function build({ stretches, hasUvs, hasColors, module }, { toolkit, urls, release }) {
  (await importLazily(urls.toolkit)).adopt(module);
  const lists = await listCorners(toolkit, stretches);
  const inputs = stretches.flatMap(({ layers, influences }, i) =>
    [...layers, ...influences.map((layout) => ({ attribute: 0, weight: 0, layout }))].map(
      ({ attribute, weight, layout }) => ({
        attribute,
        weight,
        layout,
        spans: lists[i].ranges.map((range) => spanOf(layout, ...range)),
      }),
    ),
  );
  const bytesOf = await readSpans(inputs.flatMap(({ spans }) => spans));

  let [meshesGiven, inputsGiven] = [0, 0];
  const nextMesh = () => {
    const { layers, influences, pose, placements, material, opaque } = stretches[meshesGiven];
    const counts = { layerCount: layers.length, influenceSets: influences.length / 2 };
    return Object.assign(lists[meshesGiven++], counts, { pose, placements, material, opaque });
  };
  const nextAccessor = () => {
    const { attribute, weight, layout, spans } = inputs[inputsGiven++];
    return Object.assign(accessorOf(layout, spans.map(bytesOf)), { attribute, weight });
  };
  const request = { meshCount: stretches.length, hasUvs, hasColors, nextMesh, nextAccessor };
  const reply = await toolkit.call('gltf_build_batch', request);
  release([
    lists,
    [...new Set(inputs.flatMap(({ spans }) => spans.map((span) => bytesOf(span).buffer)))],
  ]);
  return reply;
}
