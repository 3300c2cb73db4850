import { html } from 'lit';
import { CircleQuestionMark } from 'lucide';
import { SHORTCUTS } from '../shortcuts.js';
import { Dialog } from './dialog.js';
import { iconButton } from './icons.js';

/** @import { Shortcut } from '../shortcuts.js' */
/** @typedef {{ action: string, keys?: string[], gesture?: string, isHint?: boolean }} Binding */

const TITLE = 'Keys and gestures';

/** Those marked as hints are also shown in the status bar. @type {Record<string, Binding[]>} */
const BINDINGS = {
  Mouse: [
    { action: 'Orbit', gesture: 'Drag', isHint: true },
    { action: 'Look', gesture: 'Right-drag', isHint: true },
    { action: 'Pan', gesture: 'Middle- or Ctrl-drag' },
    { action: 'Zoom', gesture: 'Wheel' },
  ],
  Camera: [
    { action: 'Fly', keys: ['W', 'A', 'S', 'D'], isHint: true },
    { action: 'Up, down', keys: ['Space', 'Shift'], isHint: true },
    { action: 'Slower, faster', keys: ['-', '='] },
    { action: 'Orbit', keys: ['←', '↑', '↓', '→'] },
    { action: 'Zoom', keys: ['PgUp', 'PgDn'] },
    { action: 'Frame', keys: ['F'], isHint: true },
    { action: 'Reset', keys: ['Home'] },
    { action: 'Free the pointer', keys: ['Esc'] },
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

/** @param {[string, Binding[]]} group */
const group = ([title, bindings]) =>
  html`<section>
    <h3>${title}</h3>
    <dl>${entries(bindings)}</dl>
  </section>`;

export class KeyGuide {
  #dialog;
  #commands;

  /** @param {() => void} redraw @param {() => object} commands Those that the page has, by name. */
  constructor(redraw, commands) {
    this.#dialog = new Dialog('key-guide', TITLE, redraw);
    this.#commands = commands;
  }

  open = () => this.#dialog.open();

  button() {
    return iconButton(CircleQuestionMark, TITLE, this.open, { command: 'guide' });
  }

  dialog() {
    return this.#dialog.render(() => html`<div class="groups">${this.#groups().map(group)}</div>`);
  }

  /** @returns {[string, Binding[]][]} */
  #groups() {
    const commands = this.#commands();
    const bindings = (/** @type {Record<string, Shortcut>} */ shortcuts) =>
      Object.entries(shortcuts)
        .filter(([name]) => name in commands)
        .map(([, { action, key }]) => ({ action, keys: [key] }));
    const ofApp = Object.entries(SHORTCUTS).map(([title, all]) => [title, bindings(all)]);
    return Object.entries({ ...BINDINGS, ...Object.fromEntries(ofApp) });
  }
}

const HINTS = Object.values(BINDINGS)
  .flat()
  .filter(({ isHint }) => isHint);

export const keyHints = () => html`<dl class="key-hints">${entries(HINTS)}</dl>`;
