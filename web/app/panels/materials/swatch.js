import { html } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';

/** @import { MaterialDetails } from '../../../element/full/materials/types.js' */

/** @param {MaterialDetails} details */
export const materialName = ({ name }) => name || 'No material';

/** @param {number[]} color From 0 to 1; brighter is cut off. */
export function hexOf(color) {
  const digits = (/** @type {number} */ level) =>
    Math.round(Math.min(Math.max(level, 0), 1) * 255).toString(16);
  return `#${color.map((level) => digits(level).padStart(2, '0')).join('')}`;
}

/** @param {{ color: number[] | null, maps?: unknown[] }} material */
export const swatch = ({ color, maps }) =>
  html`<span
    class="swatch"
    ?data-textured=${Boolean(maps?.length)}
    style=${styleMap({ backgroundColor: color ? hexOf(color) : null })}
  ></span>`;
