import { html } from 'lit';
import { Camera, Download } from 'lucide';
import { download, downloadName } from '../download.js';
import { button, iconButton, progressBar } from './controls.js';
import { Dialog } from './dialog.js';
import { numberRow, selectRow, switchRow } from './fields.js';

/** @import { Bench } from '../types.js' */
/** @typedef {[width: number, height: number]} Size */

const TITLE = 'Save a picture';
const MAX_SIDE = 8192;
const PREVIEW_SIDE = 720;

/** By name: a size, or a multiple of the view's. @type {Record<string, Size | number>} */
const PRESETS = {
  'As on screen': 1,
  'Twice that': 2,
  'Full HD': [1920, 1080],
  '4K': [3840, 2160],
  '8K': [7680, 4320],
  Square: [2048, 2048],
  Largest: [MAX_SIDE, MAX_SIDE],
};
const CUSTOM = 'Custom';

/** @param {Size} size @param {number} factor @param {number} longest The side that it may not exceed. */
function scaled(size, factor, longest) {
  const fitting = Math.min(factor, longest / Math.max(...size));
  return /** @type {Size} */ (size.map((side) => Math.max(Math.round(side * fitting), 1)));
}

/** @param {unknown[]} size */
const isSize = (size) =>
  size.length === 2 &&
  size.every((side) => Number.isInteger(side) && Number(side) >= 1 && Number(side) <= MAX_SIDE);

export class PictureDialog {
  #bench;
  #dialog;
  #previewUrl = '';
  /** What the latest preview was asked to show. */
  #previewed = '';
  #isSaving = false;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#dialog = new Dialog('picture', TITLE, bench.redraw);
  }

  open = () => {
    this.#previewed = '';
    this.#showPreview(null);
    this.#dialog.open();
  };

  button() {
    return iconButton(Camera, TITLE, this.open, { command: 'picture' });
  }

  dialog() {
    return this.#dialog.render(() => this.#content());
  }

  get #preset() {
    return this.#bench.setting(
      'picture.preset',
      'As on screen',
      (name) => name === CUSTOM || Object.hasOwn(PRESETS, name),
    );
  }

  get #customSize() {
    return this.#bench.setting('picture.size', /** @type {Size} */ ([1600, 1200]), isSize);
  }

  get #transparent() {
    return this.#bench.setting('picture.transparent', false);
  }

  get #size() {
    const preset = PRESETS[this.#preset.value] ?? this.#customSize.value;
    if (typeof preset !== 'number') return preset;
    const { clientWidth, clientHeight } = this.#bench.viewer;
    return scaled([clientWidth, clientHeight], preset * devicePixelRatio, MAX_SIDE);
  }

  #content() {
    this.#keepPreviewCurrent();
    const names = [...Object.keys(PRESETS), CUSTOM];
    return html`
      <div class="preview">
        ${this.#previewUrl && html`<img src=${this.#previewUrl} alt="The picture" />`}
      </div>
      <div class="choices">
        ${selectRow('Size', this.#preset, Object.fromEntries(names.map((name) => [name, name])))}
        ${this.#sideRow('Width', 0)} ${this.#sideRow('Height', 1)}
        ${switchRow('Transparent background', this.#transparent)}
        ${this.#isSaving ? progressBar('Drawing…', null) : null}
        ${button('Save PNG', () => this.#save(), { icon: Download, kind: 'primary', disabled: this.#isSaving })}
      </div>
    `;
  }

  /** @param {string} label @param {0 | 1} index */
  #sideRow(label, index) {
    const onChange = (/** @type {number} */ side) => {
      const size = /** @type {Size} */ ([...this.#size]);
      size[index] = Math.round(side);
      this.#customSize.onChange(size);
      this.#preset.onChange(CUSTOM);
    };
    const limits = { min: 1, max: MAX_SIDE, step: 1, unit: 'px' };
    return numberRow(label, { value: this.#size[index], onChange }, limits);
  }

  /** @param {Size} size */
  #take([width, height]) {
    return this.#bench.viewer.screenshot({ width, height, transparent: this.#transparent.value });
  }

  async #keepPreviewCurrent() {
    const size = scaled(this.#size, 1, PREVIEW_SIDE);
    const wanted = `${size} ${this.#transparent.value}`;
    if (wanted === this.#previewed) return;
    this.#previewed = wanted;
    // Saving says what is wrong.
    const picture = await this.#take(size).catch(() => null);
    if (wanted === this.#previewed) this.#showPreview(picture);
  }

  /** @param {Blob | null} picture */
  #showPreview(picture) {
    URL.revokeObjectURL(this.#previewUrl);
    this.#previewUrl = picture ? URL.createObjectURL(picture) : '';
    this.#bench.redraw();
  }

  async #save() {
    const { viewer, workspace, redraw } = this.#bench;
    this.#isSaving = true;
    redraw();
    try {
      download(await this.#take(this.#size), downloadName(viewer.report, '.png'));
    } catch (error) {
      workspace.showError('The picture could not be made', /** @type {Error} */ (error).message);
    }
    this.#isSaving = false;
    this.#dialog.close();
  }
}
