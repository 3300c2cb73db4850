import { html } from 'lit';
import { Upload } from 'lucide';
import { icon } from './icons.js';

/** @import { Choosers } from './toolbar.js' */

/** The invitation under the demo. @param {Choosers} choose */
export const dropZone = (choose) => html`
  <section class="card notice drop-zone" aria-label="Open a model">
    <span class="badge">${icon(Upload)}</span>
    <div class="message">
      <h2>
        <span class="with-mouse">Drop a model anywhere</span>
        <span class="with-touch">Open a model</span>
      </h2>
      <p class="muted">
        OBJ, glTF, STL or PLY<span class="roomy">, loose or in a folder or zip</span>. Files stay on
        your device.
      </p>
    </div>
    <button @click=${choose.files}>Choose files</button>
  </section>
`;

/** Shown by the style sheet while files are held over the window. @param {boolean} hasModel */
export const dropOverlay = (hasModel) => html`
  <div class="drop-overlay">
    <span class="badge">${icon(Upload)}</span>
    <h2>Drop to open</h2>
    ${hasModel ? html`<p>Images and MTL files on their own are added to the open model.</p>` : null}
  </div>
`;
