// What STL and PLY share: they are one mesh, with colours at most.
import { hasMaps, isTinted } from './materials.js';

/** @import { Exporting } from './exporting.js' */
/** @import { ExportedModel, WrittenSpan } from './types.js' */

/** @param {Exporting} exporting */
export const hasColors = ({ has, materials }) => has.vertexColors || materials.some(isTinted);

/**
 * Like `exporting.write`, and warns of the parts and materials that are lost.
 * @param {Exporting} exporting
 * @param {Parameters<Exporting['write']>[0]} layout
 * @param {(spans: WrittenSpan[]) => void} take
 */
export async function writeAsOneMesh(exporting, layout, take) {
  const { materials, warnings } = exporting;
  if (materials.some(hasMaps)) warnings.add('textures-lost');
  if (materials.some(isTinted)) warnings.add('materials-baked');
  /** @type {{ model: ExportedModel, part: number } | undefined} */
  let first;
  await exporting.write(layout, (spans, model) => {
    for (const { part } of spans) {
      first ??= { model, part };
      if (first.model !== model || first.part !== part) warnings.add('parts-merged');
    }
    take(spans);
  });
}
