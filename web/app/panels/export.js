import { html } from 'lit';
import { CircleCheck, CircleX, Download, FileOutput, TriangleAlert } from 'lucide';
import { EXPORT_FORMATS } from '../../loader/export-formats.js';
import { download, downloadName } from '../download.js';
import { formatBytes } from '../text.js';
import {
  button,
  buttonRow,
  callout,
  emptyState,
  hint,
  progressBar,
  section,
} from '../views/controls.js';
import { segments, switchRow } from '../views/fields.js';
import { Job } from './job.js';

/** @import { ExportFormat, ExportWarning } from '../../loader/export-formats.js' */
/** @import { Bench, Panel } from '../types.js' */

/** @type {Record<ExportFormat, string>} */
const USES = {
  glb: 'For the web and game engines. One file with the parts, materials and textures.',
  stl: 'For 3D printing. Only the faces, with coarse colours.',
  ply: 'For scans and point clouds. Vertex colours, and coordinates at full precision.',
  obj: 'For almost any editor. A zip of the model, its materials and their textures.',
};
const LABELS = Object.fromEntries(
  Object.keys(USES).map((format) => [format, format.toUpperCase()]),
);

/** @implements {Panel} */
export class ExportPanel {
  id = 'export';
  title = 'Export';
  icon = FileOutput;
  #bench;
  /** @type {Job<{ name: string, size: number, warnings: ExportWarning[] }>} */
  #job;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#job = new Job(bench.redraw);
  }

  onModel() {
    if (!this.#job.isRunning) this.#job.cancel();
  }

  /** @param {ExportFormat} format @param {boolean} upright */
  #export(format, upright) {
    const { viewer } = this.#bench;
    const name = downloadName(viewer.report, EXPORT_FORMATS[format].ending);
    this.#job.run(async (options) => {
      const file = await viewer.export(format, { ...options, upright });
      download(file, name);
      return { name, size: file.size, warnings: file.warnings };
    });
  }

  render() {
    const { viewer } = this.#bench;
    if (!viewer.report) return emptyState(FileOutput, 'Nothing to export', 'Open a model first.');
    const isFormat = (/** @type {string} */ value) => Object.hasOwn(USES, value);
    const format = this.#bench.setting(
      'export.format',
      /** @type {ExportFormat} */ ('glb'),
      isFormat,
    );
    const upright = this.#bench.setting('export.upright', false);
    const [from, to] = [viewer.upAxis, EXPORT_FORMATS[format.value].up].map((axis) =>
      axis.toUpperCase(),
    );
    const { isRunning, fraction, cancel } = this.#job;
    const start = () => this.#export(format.value, upright.value);
    return [
      section('Format', [
        segments('Format', format, LABELS),
        hint(USES[format.value]),
        from === to
          ? null
          : switchRow('Stand it upright', upright, { note: `${from}-up to ${to}-up` }),
      ]),
      section('', [
        isRunning
          ? progressBar('Exporting', fraction, cancel)
          : buttonRow(
              button(`Save as ${LABELS[format.value]}`, start, { kind: 'primary', icon: Download }),
            ),
        hint('It saves what is shown, as it is placed. Hidden parts are left out.'),
        html`<div class="outcome" aria-live="polite">${isRunning ? null : this.#outcome()}</div>`,
      ]),
    ];
  }

  #outcome() {
    const { result, error } = this.#job;
    if (error) return callout('bad', CircleX, 'It could not be exported', error.message);
    if (!result) return null;
    const losses = result.warnings.map(({ message }) => html`<span>${message}</span>`);
    return [
      callout('good', CircleCheck, `Saved ${result.name}`, formatBytes(result.size)),
      losses.length ? callout('warning', TriangleAlert, 'What to know about it', losses) : null,
    ];
  }
}
