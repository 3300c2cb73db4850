import { html } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { CircleAlert, X } from 'lucide';
import { formatBytes } from '../text.js';
import { icon, iconButton } from './icons.js';

/** @import { Progress } from '../types.js' */

/** @param {Progress} progress @param {() => void} cancel */
export function progressNotice({ loaded, total, fraction }, cancel) {
  const amount = formatBytes(loaded) + (total ? ` of ${formatBytes(total)}` : '');
  return html`
    <div class="card notice loading">
      <div class="message">
        <p><strong>Opening…</strong> <span class="muted">${loaded > 0 ? amount : null}</span></p>
        <progress aria-label="Opening" value=${ifDefined(fraction)}></progress>
      </div>
      <button @click=${cancel}>Cancel</button>
    </div>
  `;
}

/** @param {{ title: string, message: string }} error @param {() => void} dismiss */
export const errorNotice = ({ title, message }, dismiss) => html`
  <div class="card notice error" role="alert">
    ${icon(CircleAlert)}
    <div class="message">
      <h2>${title}</h2>
      <p>${message}</p>
    </div>
    ${iconButton(X, 'Dismiss', dismiss)}
  </div>
`;

/** Reloading closes the user's files, so it is left to them. @param {() => void} dismiss */
export const updateNotice = (dismiss) => html`
  <div class="card notice" role="alert">
    <p class="message">A new version of Plinth is ready.</p>
    <button @click=${() => location.reload()}>Reload</button>
    ${iconButton(X, 'Later', dismiss)}
  </div>
`;
