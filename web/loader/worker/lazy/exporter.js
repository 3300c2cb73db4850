// Writes what is shown as a file, a chunk at a time.
import { EXPORT_FORMATS } from '../../export-formats.js';
import { Exporting } from '../export/exporting.js';
import { writeGlb } from '../export/glb.js';
import { writeObj } from '../export/obj.js';
import { writePly } from '../export/ply.js';
import { writeStl } from '../export/stl.js';
import { nothingToExport } from '../export/wording.js';

export { deflatePiece } from '../export/deflating.js';

const WRITERS = { glb: writeGlb, stl: writeStl, ply: writePly, obj: writeObj };

/** Turns the models to the format's up axis, or says that it has not. @param {Exporting} exporting */
function settleUpAxis({ wasm, request: { format, up, upright, models }, warnings }) {
  const usual = EXPORT_FORMATS[format].up;
  if (up === usual) return;
  if (!upright) return warnings.add('up-axis', usual.toUpperCase());
  const degrees = usual === 'z' ? 90 : -90;
  for (const model of models)
    model.transform = new Float64Array(wasm.call('tip_over', { ...model, degrees }).transform);
}

/**
 * @param {import('../export/types.js').ExportRequest} request
 * @param {import('../jobs.js').LazyContext} context
 */
export const exportModels = (request, context) =>
  context.toolkit.use(async (wasm) => {
    const exporting = new Exporting(wasm, request, context);
    await exporting.survey();
    if (!Object.values(exporting.counts).some(Boolean)) throw nothingToExport('nothing is shown');
    settleUpAxis(exporting);
    const blob = new Blob(await WRITERS[request.format](exporting));
    return { blob, warnings: exporting.warnings.list(request.format) };
  });
