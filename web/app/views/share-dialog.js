import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { Check, Copy, Share2 } from 'lucide';
import { find } from '../../page/dom.js';
import { isOnThisComputer, openAddresses, shareView, webAddress } from '../sharing.js';
import { modelTitle } from '../text.js';
import { Dialog } from './dialog.js';
import { icon, iconButton } from './icons.js';

/** @import { Viewer } from '../types.js' */
/** @import { Workspace } from '../workspace.js' */

/** @param {Event} event */
const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);

export class ShareDialog {
  #viewer;
  #workspace;
  #redraw;
  #dialog;
  #alt = '';
  /** Where the user says that a local model will be. */
  #address = '';
  /** The text that was last copied. */
  #copied = '';

  /** @param {Viewer} viewer @param {Workspace} workspace @param {() => void} redraw */
  constructor(viewer, workspace, redraw) {
    this.#viewer = viewer;
    this.#workspace = workspace;
    this.#redraw = redraw;
    this.#dialog = new Dialog('share', 'Share this view', redraw);
  }

  button() {
    return iconButton(Share2, 'Share', () => {
      const { report } = this.#workspace;
      this.#alt = report ? modelTitle(report.models) : 'Demo cube';
      this.#address = this.#copied = '';
      this.#dialog.open();
    });
  }

  dialog() {
    return this.#dialog.render(() => this.#content());
  }

  #content() {
    const addresses = openAddresses(this.#workspace);
    const planned = URL.canParse(this.#address) && webAddress(this.#address);
    const models = addresses ?? (planned ? [planned] : null);
    return [addresses ? null : this.#localAdvice(), models && this.#results(models)];
  }

  #localAdvice() {
    return html`<p class="advice">
        <strong>This model has files that are only on your device</strong>, and Plinth uploads
        nothing. Put the model with its materials and textures, or one zip of them, on a web host
        that allows cross-origin requests (CORS). Then enter its address.
      </p>
      ${this.#input('Address of the model', this.#address, (text) => (this.#address = text), 'https://example.com/model.obj')}`;
  }

  /** @param {string[]} models */
  #results(models) {
    const { link, snippet } = shareView(this.#viewer, this.#workspace.preferences.usual, {
      models,
      alt: this.#alt,
    });
    return html`
      ${this.#input('Description, for screen readers', this.#alt, (text) => (this.#alt = text))}
      ${this.#output('share-link', 'Link', link, 3)}
      ${this.#output('share-snippet', 'Embed code', snippet, 5)}
      ${
        [link, ...models].some(isOnThisComputer)
          ? html`<p class="advice">
              These work only on this computer. For others to see them, put Plinth and the model on
              a web host.
            </p>`
          : null
      }
    `;
  }

  /** @param {string} label @param {string} text @param {(text: string) => void} keep */
  #input(label, text, keep, placeholder = '') {
    const onInput = (/** @type {Event} */ event) => {
      keep(fieldOf(event).value);
      this.#redraw();
    };
    return html`<label
      >${label}<input type="text" placeholder=${placeholder} .value=${live(text)} @input=${onInput}
    /></label>`;
  }

  /** @param {string} id @param {string} label @param {string} text @param {number} rows */
  #output(id, label, text, rows) {
    const isCopied = this.#copied === text;
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text);
        this.#copied = text;
        this.#redraw();
      } catch {
        find(`#${id}`).focus(); // Selects it, for copying by hand where the clipboard is refused.
      }
    };
    return html`<div>
      <div class="heading">
        <label for=${id}>${label}</label>
        <button class="quiet" aria-live="polite" @click=${copy}>
          ${icon(isCopied ? Check : Copy)}${isCopied ? 'Copied' : `Copy ${label.toLowerCase()}`}
        </button>
      </div>
      <textarea
        id=${id}
        rows=${rows}
        readonly
        .value=${text}
        @focus=${(/** @type {Event} */ event) => fieldOf(event).select()}
      ></textarea>
    </div>`;
  }
}
