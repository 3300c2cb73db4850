import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement } from 'lucide';

/** @import { IconNode } from 'lucide' */

/** @param {IconNode} shape */
export const icon = (shape) =>
  guard([shape], () => createElement(shape, { class: 'icon', 'aria-hidden': 'true' }));

/**
 * @param {IconNode} shape
 * @param {string} label
 * @param {() => void} onClick
 */
export const iconButton = (shape, label, onClick) =>
  html`<button class="quiet square" title=${label} aria-label=${label} @click=${onClick}>
    ${icon(shape)}
  </button>`;

/**
 * An icon button and the menu that it opens.
 * @param {{ id: string, shape: IconNode, label: string }} menu
 * @param {unknown} content
 */
export const iconMenu = ({ id, shape, label }, content) =>
  html`<button class="quiet square" title=${label} aria-label=${label} popovertarget=${id}>
      ${icon(shape)}
    </button>
    <section id=${id} class="card menu" popover aria-label=${label}>${content}</section>`;
