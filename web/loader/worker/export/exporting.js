// One export in progress: what the scene holds, and the passes that the formats share.
import { ChunkSupply, largestChunk, sum } from '../../chunk-supply.js';
import { describeMaterial } from './materials.js';
import { Warnings } from './wording.js';

/** @import { WasmModule } from '../../../wasm/module.js' */
/** @import { LazyContext } from '../jobs.js' */
/** @import { ExportedMaterial, ExportedModel, ExportRequest, WrittenSpan } from './types.js' */
/**
 * @typedef {object} Survey Of what is shown of one model.
 * @property {ExportedModel} model
 * @property {Map<number, ExportedMaterial>} materials Those in use.
 * @property {number[]} faced The chunks that have faces.
 * @property {Set<string>} origins Of those chunks.
 */

/** As in pl_primitive of src/core/chunk.h. */
export const [POINTS, LINES, TRIANGLES] = [1, 2, 3];
const SHARES = { survey: 0.04, stitch: 0.03, write: 0.9 };
const TINT_WORDS = 2;

export class Exporting {
  warnings = new Warnings();
  /** Of what is shown, by primitive. */
  counts = { [POINTS]: 0, [LINES]: 0, [TRIANGLES]: 0 };
  has = { uvs: false, vertexColors: false, clearVertices: false };

  #supply;
  /** @type {Survey[]} */
  #surveys = [];

  /** @param {WasmModule} wasm @param {ExportRequest} request @param {LazyContext} context */
  constructor(wasm, request, context) {
    this.wasm = wasm;
    this.request = request;
    this.context = context;
    this.#supply = new ChunkSupply(request, context);
  }

  /** Those in use. */
  get materials() {
    return this.#surveys.flatMap(({ materials }) => [...materials.values()]);
  }

  /** Finds out what there is, which a file's layout depends on. */
  async survey() {
    for (const model of this.request.models) {
      /** @type {Survey} */
      const survey = { model, materials: new Map(), faced: [], origins: new Set() };
      this.#surveys.push(survey);
      await this.#supply.pass(model, SHARES.survey, (chunk, number) =>
        this.#surveyChunk(survey, chunk, number),
      );
    }
  }

  /** @param {Survey} survey @param {ArrayBuffer} chunk @param {number} number */
  #surveyChunk({ model, materials, faced, origins }, chunk, number) {
    const found = this.wasm.call('survey_chunk', { ...model, chunk });
    if (!found.spans) return;
    const trianglesBefore = this.counts[TRIANGLES];
    for (const { material, primitive, mapped, count } of found.spans) {
      this.counts[primitive] += count;
      this.has.uvs ||= mapped > 0;
      if (!materials.has(material))
        materials.set(material, describeMaterial(this.wasm, model, material, this.request.images));
    }
    this.has.vertexColors ||= found.colored > 0;
    this.has.clearVertices ||= found.clear > 0;
    if (this.counts[TRIANGLES] === trianglesBefore) return;
    faced.push(number);
    origins.add(String(new Float64Array(found.origin)));
  }

  /** See src/analysis/stitches.h. @param {Survey} survey @returns {Promise<number | undefined>} */
  async #stitch({ model, faced, origins }) {
    if (origins.size < 2) return void this.#supply.skip(model, 2 * SHARES.stitch);
    const chunk = await this.#supply.get(model, largestChunk(model));
    const { stitches } = this.wasm.call('open_stitches', { chunk, primitives: sum(model.weights) });
    for (const step of ['count_stitches', 'gather_stitches']) {
      const take = (/** @type {ArrayBuffer} */ chunk) => this.wasm.call(step, { stitches, chunk });
      await this.#supply.pass(model, SHARES.stitch, take, faced);
    }
    this.wasm.call('finish_stitches', { stitches });
    return stitches;
  }

  /**
   * Has C write each chunk. The spans' bytes are gone once `take` is done with them.
   * @param {{ normals?: boolean, uvs?: boolean, colors?: boolean }} layout What each vertex of the file has.
   * @param {(spans: WrittenSpan[], model: ExportedModel) => unknown} take
   */
  async write({ normals, uvs, colors }, take) {
    const file = Uint32Array.from([normals, uvs, colors, 0, 0, 0], (word) => Number(word ?? 0));
    for (const survey of this.#surveys) {
      const { model, materials } = survey;
      const tints = new Uint32Array(TINT_WORDS * model.outfit.values.length);
      for (const [number, { tint }] of materials)
        tints.set(new Uint32Array(tint), TINT_WORDS * number);
      const stitches = await this.#stitch(survey);
      await this.#supply.pass(model, SHARES.write, async (chunk) => {
        const request = { ...model, chunk, stitches, tints, file };
        const { spans = [] } = this.wasm.call(`export_${this.request.format}`, request);
        const dress = (/** @type {any} */ span) => ({
          ...span,
          material: materials.get(span.material),
        });
        await take(spans.map(dress), model);
        this.context.release(spans);
      });
      if (stitches) this.wasm.call('close_stitches', { stitches });
    }
  }
}
