import { html } from 'lit';
import { CircleX, ShieldCheck } from 'lucide';
import { FAULT_COLORS, FAULTS } from '../../../element/full/inspection/faults.js';
import { formatCount } from '../../text.js';
import {
  button,
  buttonRow,
  callout,
  emptyState,
  figures,
  hint,
  progressBar,
  section,
} from '../../views/controls.js';
import { choiceRow } from '../../views/fields.js';
import { Job } from '../job.js';
import { describeDoubts, verdict } from './verdict.js';

/** @import { Fault } from '../../../element/full/inspection/faults.js' */
/** @import { InspectionResult } from '../../../element/full/inspection/types.js' */
/** @import { Bench, Panel } from '../../types.js' */

/** @type {Record<string, number>} */
const MILLIMETRES = { mm: 1, cm: 10, m: 1000, in: 25.4 };
const UNITS = Object.fromEntries(Object.keys(MILLIMETRES).map((unit) => [unit, unit]));

/** @type {Record<Fault, string>} */
const FAULT_NAMES = {
  holes: 'Holes',
  nonManifoldEdges: 'Non-manifold edges',
  flippedFaces: 'Flipped faces',
  degenerateFaces: 'Degenerate faces',
  insideOutShells: 'Inside-out shells',
};

/** @param {number} value @param {number} digits Significant ones, but a whole part is never rounded. */
const formatMeasure = (value, digits) =>
  value.toLocaleString(
    'en',
    value < 10 ** digits ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 },
  );

/** @implements {Panel} */
export class CheckPanel {
  id = 'check';
  title = 'Check';
  icon = ShieldCheck;
  #bench;
  /** @type {Job<InspectionResult>} */
  #job;
  /** @type {Fault | undefined} Without one, all are highlighted. */
  #chosen;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#job = new Job(bench.redraw);
    for (const type of ['parts-change', 'objects-change'])
      bench.viewer.addEventListener(type, () => this.#inspect());
  }

  onOpen() {
    this.#inspect();
  }

  onClose() {
    this.#job.cancel();
    this.#highlight([]);
  }

  onModel() {
    this.#job.cancel();
    this.#inspect();
  }

  /** @param {Fault | [] | 'all'} faults @param {boolean} [frame] */
  #highlight(faults, frame) {
    this.#bench.viewer.highlight(faults, { frame }).catch(reportError);
  }

  async #inspect() {
    const { viewer, openPanel } = this.#bench;
    if (openPanel !== this || !viewer.report) return;
    // Otherwise the marks would have the changed scene inspected a second time.
    this.#highlight([]);
    const result = await this.#job.run((options) => viewer.inspect(options));
    if (result) this.#choose(this.#chosen && result[this.#chosen] ? this.#chosen : undefined);
  }

  /** @param {Fault | undefined} fault @param {boolean} [frame] */
  #choose(fault, frame) {
    this.#chosen = fault;
    this.#highlight(fault ?? 'all', frame);
    this.#bench.redraw();
  }

  render() {
    const { result, error, isRunning, fraction, cancel } = this.#job;
    if (!this.#bench.viewer.report)
      return emptyState(ShieldCheck, 'Nothing to check', 'Open a model first.');
    if (isRunning && (!result || fraction !== null))
      return section('', progressBar('Checking', fraction, cancel));
    if (!result)
      return section('', [
        error && callout('bad', CircleX, 'It could not be checked', error.message),
        buttonRow(button('Check the model', () => this.#inspect(), { kind: 'primary' })),
      ]);
    return [
      section('', html`<div aria-live="polite">${verdict(result)}</div>`),
      section('Measures', this.#measures(result)),
      section('Faults', this.#faults(result)),
    ];
  }

  /** @param {InspectionResult} result */
  #measures(result) {
    const isUnit = (/** @type {string} */ unit) => Object.hasOwn(UNITS, unit);
    const fileUnit = this.#bench.setting('check.fileUnit', 'mm', isUnit);
    const shownUnit = this.#bench.setting('check.shownUnit', 'mm', isUnit);
    const [unit, scale] = [
      shownUnit.value,
      MILLIMETRES[fileUnit.value] / MILLIMETRES[shownUnit.value],
    ];
    const { size, area, volume, volumeReliable, shells, cavities } = result;
    const volumeText = `${formatMeasure(volume * scale ** 3, 6)} ${unit}³`;
    return [
      figures([
        ['Size', `${size.map((side) => formatMeasure(side * scale, 4)).join(' × ')} ${unit}`],
        ['Area', `${formatMeasure(area * scale ** 2, 6)} ${unit}²`],
        shells
          ? [
              'Volume',
              volumeReliable ? volumeText : html`<span class="doubted">≈ ${volumeText}</span>`,
            ]
          : null,
        ['Shells', formatCount(shells)],
        cavities ? ['Cavities among them', formatCount(cavities)] : null,
      ]),
      shells && !volumeReliable
        ? html`<p class="hint doubted">${describeDoubts(result)}</p>`
        : null,
      choiceRow('File is in', fileUnit, UNITS),
      choiceRow('Show in', shownUnit, UNITS),
    ];
  }

  /** @param {InspectionResult} result */
  #faults(result) {
    const line = (/** @type {Fault} */ fault) =>
      html`<button
        class="quiet"
        aria-pressed=${this.#chosen === fault}
        ?disabled=${!result[fault]}
        @click=${() => this.#choose(this.#chosen === fault ? undefined : fault, this.#chosen !== fault)}
      >
        <i style="--mark: ${FAULT_COLORS[fault]}"></i>
        <span>${FAULT_NAMES[fault]}</span> <strong>${formatCount(result[fault])}</strong>
      </button>`;
    return [
      html`<div class="faults">${FAULTS.map(line)}</div>`,
      FAULTS.some((fault) => result[fault])
        ? hint('Faults are marked in the view. Choose a kind to go to it.')
        : null,
    ];
  }
}
