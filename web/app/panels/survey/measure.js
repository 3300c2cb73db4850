import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import {
  Download,
  LandPlot,
  MapPin,
  Ruler,
  RulerDimensionLine,
  Trash2,
  TriangleRight,
  Waypoints,
} from 'lucide';
import { decimalsFor, fixed, headline, KINDS } from '../../../element/full/survey/figures.js';
import { download, downloadName } from '../../download.js';
import { button, buttonRow, figures, hint, iconButton, section } from '../../views/controls.js';

/** @import { Kind, Measurement, MeasuringState } from '../../../element/full/survey/types.js' */
/** @import { Vector } from '../../../loader/types.js' */
/** @import { Bench, Panel } from '../../types.js' */

const ICONS = {
  point: MapPin,
  distance: RulerDimensionLine,
  path: Waypoints,
  angle: TriangleRight,
  area: LandPlot,
};
const TOOLS = /** @type {Kind[]} */ (Object.keys(KINDS));

/** @implements {Panel} */
export class MeasurePanel {
  id = 'measure';
  title = 'Measure';
  icon = Ruler;
  #bench;
  /** @type {MeasuringState} */
  #state = { measurements: [], tool: null };
  /** @type {Vector | undefined} */
  #clicked;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.viewer.addEventListener('measurements-change', (event) => {
      this.#state = /** @type {CustomEvent} */ (event).detail;
      bench.redraw();
    });
    bench.viewer.addEventListener('pick', (event) => {
      this.#clicked = /** @type {CustomEvent} */ (event).detail.hit?.point;
      bench.redraw();
    });
    const command = (/** @type {Kind} */ kind) => () => {
      bench.show(this.id);
      this.#toggle(kind);
    };
    this.commands = Object.fromEntries(TOOLS.map((kind) => [kind, command(kind)]));
  }

  onModel() {
    this.#clicked = undefined;
  }

  status() {
    const numbers = this.#clicked?.map((number) => fixed(number, this.#decimals));
    return (
      numbers &&
      html`<span class="clicked" data-tip="X, Y and Z of the last click"
        >${numbers.join(', ')}</span
      >`
    );
  }

  render() {
    const { viewer } = this.#bench;
    const { measurements, tool } = this.#state;
    const toolButton = (/** @type {Kind} */ kind) =>
      button(KINDS[kind].title, () => this.#toggle(kind), {
        icon: ICONS[kind],
        command: kind === 'point' ? undefined : kind,
        pressed: kind === tool,
      });
    const save = async () =>
      download(await viewer.exportMeasurements(), downloadName(viewer.report, '-measurements.csv'));
    return [
      section('', [
        html`<div class="tools">${TOOLS.map(toolButton)}</div>`,
        hint(
          tool
            ? 'Points snap to vertices, unless Alt is down. Enter finishes, Backspace takes a point back, and Esc cancels.'
            : 'Choose what to measure, then click or tap the model. Figures are in the file’s units.',
        ),
      ]),
      measurements.length
        ? section('Measurements', [
            html`<ul class="measurements">
              ${repeat(
                measurements,
                ({ id }) => id,
                (each) => this.#card(each),
              )}
            </ul>`,
            buttonRow(
              button('Export CSV', save, { icon: Download }),
              button('Remove all', () => viewer.removeMeasurement(), { icon: Trash2 }),
            ),
          ])
        : null,
    ];
  }

  get #decimals() {
    return decimalsFor(this.#bench.viewer.report);
  }

  /** @param {Kind} kind */
  #toggle(kind) {
    const { viewer } = this.#bench;
    viewer.measureByHand(kind === this.#state.tool ? null : kind);
    viewer.focus({ preventScroll: true });
  }

  /** @param {Measurement} measurement */
  #card(measurement) {
    const { viewer } = this.#bench;
    const { id, kind, name, points, length, planLength, delta, area, planArea } = measurement;
    /** @type {(label: string, number: number | undefined) => [string, string] | null} */
    const entry = (label, number) =>
      number === undefined ? null : [label, fixed(number, this.#decimals)];
    const parts = kind === 'point' ? points[0] : (delta ?? []);
    const rename = (/** @type {Event} */ { target }) =>
      viewer.measure({ id, name: /** @type {HTMLInputElement} */ (target).value });
    return html`<li>
      <div class="card-heading">
        <input type="text" aria-label="Name" .value=${name} @change=${rename} />
        ${iconButton(Trash2, `Remove ${name}`, () => viewer.removeMeasurement(id))}
      </div>
      ${figures([
        kind === 'angle' ? ['Angle', headline(measurement, this.#decimals)] : null,
        entry('Area', area),
        entry('In plan', planArea),
        entry(kind === 'area' ? 'Perimeter' : 'Length', length),
        entry('In plan', kind === 'area' ? undefined : planLength),
        ...parts.map((number, axis) => entry(`${delta ? 'Δ' : ''}${'XYZ'[axis]}`, number)),
      ])}
    </li>`;
  }
}
