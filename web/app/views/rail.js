// The rail of buttons, and the panel that one of them has opened.
import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { X } from 'lucide';
import { keyOf } from '../shortcuts.js';
import { icon, iconButton } from './icons.js';

/** @import { Bench } from '../types.js' */

/** @param {Bench} bench */
export const rail = (bench) =>
  bench.panels.map(
    (panel) =>
      html`<button
        class="quiet"
        data-tip=${panel.title}
        aria-keyshortcuts=${keyOf(panel.id)}
        aria-controls="side"
        aria-expanded=${panel === bench.openPanel}
        @click=${() => bench.toggle(panel.id)}
      >
        ${icon(panel.icon)}${panel.title}
      </button>`,
  );

/** @param {Bench} bench */
export function sidePanel(bench) {
  const panel = bench.openPanel;
  if (!panel) return null;
  const close = () => bench.show('');
  const onKey = (/** @type {KeyboardEvent} */ { key, target, defaultPrevented }) => {
    const clearsSearch = target instanceof HTMLInputElement && target.type === 'search';
    if (key === 'Escape' && !defaultPrevented && !(clearsSearch && target.value)) close();
  };
  return keyed(
    panel,
    html`<section class="panel" aria-labelledby="panel-title" @keydown=${onKey}>
      <div class="panel-heading">
        <h2 id="panel-title">${panel.title}</h2>
        ${panel.actions?.()} ${iconButton(X, 'Close the panel', close, { command: panel.id })}
      </div>
      <div class="panel-body" id="panel-${panel.id}" tabindex="0">${panel.render()}</div>
    </section>`,
  );
}
