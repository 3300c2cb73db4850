// What panels are made of, apart from the fields in fields.js.
import { html, nothing } from 'lit';
import { keyOf } from '../shortcuts.js';
import { icon } from './icons.js';

/** @import { IconNode } from 'lucide' */

export { icon, iconButton } from './icons.js';

/** @param {string} title Empty for none. @param {unknown} content @param {unknown} [actions] Beside the title. */
export const section = (title, content, actions) =>
  html`<div class="section">
    ${
      title
        ? html`<div class="section-heading">
            <h3>${title}</h3>
            ${actions}
          </div>`
        : null
    }
    ${content}
  </div>`;

/** A name on the left, and anything on the right. @param {string} label @param {unknown} content */
export const row = (label, content) =>
  html`<div class="row" role="group" aria-label=${label}>
    <span class="name">${label}</span><span class="value">${content}</span>
  </div>`;

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {{ icon?: IconNode, kind?: 'primary' | 'quiet', command?: string, tip?: string, pressed?: boolean, disabled?: boolean }} [more]
 */
export const button = (
  label,
  onClick,
  { icon: shape, kind, command, tip, pressed, disabled } = {},
) =>
  html`<button
    class=${kind ?? nothing}
    data-tip=${tip ?? (command ? label : nothing)}
    aria-keyshortcuts=${keyOf(command) ?? nothing}
    aria-pressed=${pressed ?? nothing}
    ?disabled=${disabled}
    @click=${onClick}
  >
    ${shape && icon(shape)}${label}
  </button>`;

/** Buttons that share a line, and wrap. @param {unknown[]} buttons */
export const buttonRow = (...buttons) => html`<div class="buttons">${buttons}</div>`;

/** Names with their values. Null entries are left out. @param {([string, unknown] | null)[]} entries */
export const figures = (entries) =>
  html`<dl class="figures">
    ${entries.map(
      (entry) =>
        entry &&
        html`<div>
          <dt>${entry[0]}</dt>
          <dd>${entry[1]}</dd>
        </div>`,
    )}
  </dl>`;

/** @param {string} label @param {number | null} fraction Null while unknown. @param {() => void} [cancel] */
export const progressBar = (label, fraction, cancel) =>
  html`<div class="progress">
    <div>
      <p>${label} <span class="muted">${fraction ? `${Math.floor(fraction * 100)}%` : ''}</span></p>
      <progress aria-label=${label} value=${fraction ?? nothing}></progress>
    </div>
    ${cancel && button('Cancel', cancel)}
  </div>`;

/** Small print. @param {unknown} text */
export const hint = (text) => html`<p class="hint">${text}</p>`;

/**
 * A verdict, or a word of warning.
 * @param {'good' | 'warning' | 'bad' | 'plain'} tone
 * @param {IconNode} shape
 * @param {string} title
 * @param {unknown} [text]
 */
export const callout = (tone, shape, title, text) =>
  html`<div class="callout ${tone}">
    ${icon(shape)}
    <p><strong>${title}</strong>${text && html`<span>${text}</span>`}</p>
  </div>`;

/** @param {IconNode} shape @param {string} title @param {unknown} text What to do about it. @param {unknown} [action] */
export const emptyState = (shape, title, text, action) =>
  html`<div class="empty">
    <span class="badge">${icon(shape)}</span>
    <strong>${title}</strong>
    <p class="hint">${text}</p>
    ${action}
  </div>`;
