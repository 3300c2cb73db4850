import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement } from 'lucide';
import { keyOf } from '../shortcuts.js';

/** @import { IconNode } from 'lucide' */

/** @param {IconNode} shape */
export const icon = (shape) =>
  guard([shape], () => createElement(shape, { class: 'icon', 'aria-hidden': 'true' }));

/**
 * @param {IconNode} shape
 * @param {string} label
 * @param {() => void} onClick
 * @param {{ command?: string, pressed?: boolean, disabled?: boolean }} [more] The command's key is shown.
 */
export const iconButton = (shape, label, onClick, { command, pressed, disabled } = {}) =>
  html`<button
    class="quiet square"
    data-tip=${label}
    aria-label=${label}
    aria-keyshortcuts=${keyOf(command) ?? nothing}
    aria-pressed=${pressed ?? nothing}
    ?disabled=${disabled}
    @click=${onClick}
  >
    ${icon(shape)}
  </button>`;
