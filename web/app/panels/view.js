import { Eye, Focus, House } from 'lucide';
import { DISPLAYS } from '../shortcuts.js';
import { button, buttonRow, section } from '../views/controls.js';
import { choiceRow, segments, selectRow, sliderRow, switchRow } from '../views/fields.js';

/** @import { Bench, Panel } from '../types.js' */

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

/** @implements {Panel} */
export class ViewPanel {
  id = 'view';
  title = 'View';
  icon = Eye;
  #bench;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.commands = Object.fromEntries(
      Object.keys(DISPLAYS).map((display) => [
        display,
        () => bench.workspace.setOptions(/** @type {object} */ ({ display })),
      ]),
    );
  }

  render() {
    const bench = this.#bench;
    const displays = Object.entries(DISPLAYS).map(([command, label]) => [
      command,
      { label, command },
    ]);
    return [
      section('Display', [
        segments('Display', bench.option('display'), Object.fromEntries(displays)),
        switchRow('Hide back faces', bench.option('cullBackFaces')),
      ]),
      section('Camera', [
        choiceRow('Controls', bench.option('controls'), { orbit: 'Orbit', fps: 'Fly' }),
        sliderRow('Speed', bench.option('speed'), {
          min: 0.01,
          max: 100,
          step: 0.1,
          isLogarithmic: true,
          format: (speed) => `${Number(speed.toPrecision(2))}×`,
        }),
        buttonRow(
          button('Frame', () => bench.viewer.frame(), { icon: Focus }),
          button('Reset', () => bench.viewer.resetView(), { icon: House }),
        ),
      ]),
      section('File', [
        choiceRow('Up axis', bench.option('up'), { auto: 'Auto', y: 'Y', z: 'Z' }),
        this.#encodingRow(),
      ]),
    ];
  }

  #encodingRow() {
    const { value, onChange } = this.#bench.option('encoding');
    const reopenWith = (/** @type {string} */ encoding) => {
      onChange(encoding);
      this.#bench.workspace.reopen();
    };
    // A link may name an encoding that the list lacks.
    const labels = value in ENCODINGS ? ENCODINGS : { ...ENCODINGS, [value]: value };
    return selectRow('Name encoding', { value, onChange: reopenWith }, labels);
  }
}
