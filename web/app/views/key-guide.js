import { html } from 'lit';
import { CircleQuestionMark } from 'lucide';
import { iconMenu } from './icons.js';

/** @typedef {{ action: string, keys?: string[], gesture?: string, isHint?: boolean }} Binding */

/** Those marked as hints are also shown in the status bar. @type {Record<string, Binding[]>} */
const BINDINGS = {
  Mouse: [
    { action: 'Orbit', gesture: 'Drag', isHint: true },
    { action: 'Look', gesture: 'Right-drag', isHint: true },
    { action: 'Pan', gesture: 'Middle- or Ctrl-drag' },
    { action: 'Zoom', gesture: 'Wheel' },
  ],
  Keyboard: [
    { action: 'Fly', keys: ['W', 'A', 'S', 'D'], isHint: true },
    { action: 'Up, down', keys: ['Space', 'Shift'], isHint: true },
    { action: 'Slower, faster', keys: ['-', '='] },
    { action: 'Orbit', keys: ['←', '↑', '↓', '→'] },
    { action: 'Zoom', keys: ['PgUp', 'PgDn'] },
    { action: 'Frame', keys: ['F'], isHint: true },
    { action: 'Free the pointer (FPS)', keys: ['Esc'] },
  ],
  Touch: [
    { action: 'Orbit', gesture: 'One finger' },
    { action: 'Pan, zoom', gesture: 'Two fingers' },
  ],
};

/** @param {Binding[]} bindings */
const entries = (bindings) =>
  bindings.map(
    ({ action, keys, gesture }) =>
      html`<div>
        <dt>${action}</dt>
        <dd>${gesture ?? keys?.map((key) => html`<kbd>${key}</kbd>`)}</dd>
      </div>`,
  );

export const keyGuide = () =>
  iconMenu(
    { id: 'key-guide', shape: CircleQuestionMark, label: 'Keys and gestures' },
    Object.entries(BINDINGS).map(
      ([device, bindings]) =>
        html`<h2>${device}</h2>
          <dl>${entries(bindings)}</dl>`,
    ),
  );

const HINTS = Object.values(BINDINGS)
  .flat()
  .filter(({ isHint }) => isHint);

export const keyHints = () => html`<dl class="key-hints">${entries(HINTS)}</dl>`;
