import { html } from 'lit';
import { LayoutGrid } from 'lucide';
import { SampleOpener, SAMPLES } from '../samples.js';
import { Dialog } from './dialog.js';
import { iconButton } from './icons.js';

/** @import { Sample } from '../samples.js' */
/** @import { Bench } from '../types.js' */

const PONG = { id: 'pong', title: 'Pong', about: 'A game on the same engine' };

/** @param {Pick<Sample, 'id' | 'title' | 'about'>} sample */
const tile = ({ id, title, about }) =>
  html`<img src="assets/thumbnails/${id}.webp" alt="" width="240" height="180" loading="lazy" />
    <strong>${title}</strong>
    <span class="hint">${about}</span>`;

/** The samples: a strip on the start page, and a dialog for later. */
export class Gallery {
  #bench;
  #opener;
  #dialog;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#opener = new SampleOpener(bench.viewer, bench.workspace);
    this.#dialog = new Dialog('samples', 'Samples', bench.redraw);
  }

  /** @param {Sample} sample */
  async #choose(sample) {
    this.#dialog.close();
    if ((await this.#opener.open(sample)) && sample.panel) this.#bench.show(sample.panel);
    this.#bench.redraw();
  }

  #tiles() {
    const choice = (/** @type {Sample} */ sample) =>
      html`<button class="sample" @click=${() => this.#choose(sample)}>${tile(sample)}</button>`;
    return html`${SAMPLES.map(choice)}<a class="sample" href="pong.html">${tile(PONG)}</a>`;
  }

  strip() {
    return html`<nav class="card notice sample-strip" aria-label="Samples">${this.#tiles()}</nav>`;
  }

  button() {
    return iconButton(LayoutGrid, 'Samples', () => this.#dialog.open());
  }

  dialog() {
    return this.#dialog.render(() => html`<div class="sample-grid">${this.#tiles()}</div>`);
  }
}
