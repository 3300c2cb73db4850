import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { Focus, SlidersHorizontal } from 'lucide';
import { icon, iconMenu } from './icons.js';

/** @import { Workspace } from '../workspace.js' */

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

/**
 * @param {(control: HTMLInputElement) => void} use
 * @returns {(event: Event) => void}
 */
const withControl = (use) => (event) => use(/** @type {HTMLInputElement} */ (event.target));

/**
 * @param {Workspace} workspace
 * @param {'controls' | 'display' | 'up'} option
 * @param {string} title
 * @param {Record<string, string>} labels By value.
 */
const choiceRow = (workspace, option, title, labels) => html`
  <div class="row" role="radiogroup" aria-label=${title}>
    ${title}
    <span class="segments">
      ${Object.entries(labels).map(
        ([value, label]) =>
          html`<label>
            <input
              type="radio"
              name=${option}
              .checked=${live(workspace.options[option] === value)}
              @change=${() => workspace.setOptions({ [option]: value })}
            />${label}
          </label>`,
      )}
    </span>
  </div>
`;

/** @param {Workspace} workspace */
const cullingRow = (workspace) => html`
  <label class="row">
    Hide back faces
    <input
      type="checkbox"
      role="switch"
      .checked=${live(workspace.options.cullBackFaces)}
      @change=${withControl(({ checked }) => workspace.setOptions({ cullBackFaces: checked }))}
    />
  </label>
`;

/** The slider is logarithmic: the speeds span four orders of magnitude. @param {Workspace} workspace */
function speedRow(workspace) {
  const { speed } = workspace.options;
  const shown = `${Number(speed.toPrecision(2))}×`;
  return html`
    <label class="row">
      <span>Fly speed <span class="muted" aria-hidden="true">${shown}</span></span>
      <input
        type="range"
        min="-2"
        max="2"
        step="0.1"
        aria-valuetext=${shown}
        .valueAsNumber=${Math.log10(speed)}
        @input=${withControl(({ value }) => workspace.setOptions({ speed: 10 ** Number(value) }))}
      />
    </label>
  `;
}

/** @param {Workspace} workspace */
function encodingRow(workspace) {
  const { encoding } = workspace.options;
  // A link may name an encoding that the list lacks.
  const labels = encoding in ENCODINGS ? ENCODINGS : { ...ENCODINGS, [encoding]: encoding };
  const change = withControl(({ value }) => {
    workspace.setOptions({ encoding: value });
    workspace.reopen();
  });
  return html`
    <label class="row" title="How the names of materials and textures are written in the files">
      Name encoding
      <select @change=${change}>
        ${Object.entries(labels).map(
          ([value, label]) =>
            html`<option value=${value} .selected=${live(value === encoding)}>${label}</option>`,
        )}
      </select>
    </label>
  `;
}

/** @param {Workspace} workspace */
export const viewMenu = (workspace) =>
  iconMenu(
    { id: 'view-menu', shape: SlidersHorizontal, label: 'View' },
    html`
      <div class="row">
        <h2>View</h2>
        <button @click=${() => workspace.frame()}>${icon(Focus)} Frame model</button>
      </div>
      ${choiceRow(workspace, 'display', 'Display', { shaded: 'Shaded', unlit: 'Unlit' })}
      ${choiceRow(workspace, 'up', 'Up axis', { auto: 'Auto', y: 'Y', z: 'Z' })}
      ${cullingRow(workspace)}
      <hr />
      ${choiceRow(workspace, 'controls', 'Controls', { orbit: 'Orbit', fps: 'FPS' })}
      ${speedRow(workspace)}
      <hr />
      ${encodingRow(workspace)}
    `,
  );
