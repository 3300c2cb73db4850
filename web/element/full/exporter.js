// Has the workers write what is shown as a file.
import { runOnChunks } from '../../loader/chunk-supply.js';
import { EXPORT_FORMATS } from '../../loader/export-formats.js';
import { stemOf } from '../../loader/worker/paths.js';
import { badArgument } from '../options.js';
import { explainFailure, listShown } from './shown.js';

/** @import { JobOptions } from '../../loader/chunk-supply.js' */
/** @import { ExportFormat, ExportWarning } from '../../loader/export-formats.js' */
/** @import { Parts } from './parts/parts.js' */
/** @import { Workshop } from './types.js' */
/** @typedef {JobOptions & { upright?: boolean }} ExportOptions */

export class Exporter {
  #workshop;
  #parts;

  /** @param {Workshop} workshop @param {Parts} parts */
  constructor(workshop, parts) {
    this.#workshop = workshop;
    this.#parts = parts;
  }

  #describeModels() {
    const listings = new Map(this.#parts.catalog.listings.map((each) => [each.model, each]));
    return [...listShown(this.#workshop, this.#parts)].map(([model, shown]) => {
      const listing = listings.get(model);
      return {
        ...shown,
        name: stemOf(listing?.path ?? '') || 'model',
        partNames: listing?.names.parts ?? [],
        materialNames: listing?.names.materials ?? [],
        outfit: model.materials,
      };
    });
  }

  /**
   * @param {ExportFormat} format
   * @param {ExportOptions} [options]
   * @returns {Promise<File & { warnings: ExportWarning[] }>}
   */
  async export(format, { upright = false, ...options } = {}) {
    if (!Object.hasOwn(EXPORT_FORMATS, format))
      throw badArgument(`The format must be one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
    const { host, scene, getHub, emit } = this.#workshop;
    const models = this.#describeModels();
    const name = models[0]?.name;
    const images = new Map(
      [...scene.textures].map(([key, { file, path, traits }]) => [key, { ...file, path, traits }]),
    );
    const request = { bundle: 'exporter', job: 'exportModels', format, name, images, upright };
    const { blob, warnings } = await runOnChunks(
      getHub(),
      { ...request, up: host.upAxis },
      models,
      options,
    ).catch(explainFailure('Exporting'));
    const { ending, type } = EXPORT_FORMATS[format];
    emit('export', { format, warnings });
    return Object.assign(new File([blob], name + ending, { type }), { warnings });
  }
}
