import { html } from 'lit';
import { CircleQuestionMark } from 'lucide';
import { SHORTCUTS } from '../shortcuts.js';
import { Dialog } from './dialog.js';
import { iconButton } from './icons.js';

/** @typedef {{ action: string, key?: string, gesture?: string, isHint?: boolean }} Entry */

const TITLE = 'Keys and gestures';

/** @type {Record<string, Entry[]>} */
const GROUPS = {
  Mouse: [
    { action: 'Orbit', gesture: 'Drag', isHint: true },
    { action: 'Look', gesture: 'Right-drag', isHint: true },
    { action: 'Pan', gesture: 'Middle- or Ctrl-drag' },
    { action: 'Zoom', gesture: 'Wheel' },
    { action: 'Set the pivot', gesture: 'Double click' },
  ],
  Touch: [
    { action: 'Orbit', gesture: 'One finger' },
    { action: 'Pan, zoom', gesture: 'Two fingers' },
    { action: 'Set the pivot', gesture: 'Double tap' },
  ],
  ...Object.fromEntries(
    Object.entries(SHORTCUTS).map(([title, shortcuts]) => [title, Object.values(shortcuts)]),
  ),
};
const HINTS = Object.values(GROUPS)
  .flat()
  .filter(({ isHint }) => isHint);

/** @param {Entry} entry */
const line = ({ action, key, gesture }) =>
  html`<div>
    <dt>${action}</dt>
    <dd>${gesture ?? key?.split(' ').map((each) => html`<kbd>${each}</kbd>`)}</dd>
  </div>`;

/** @param {[string, Entry[]]} group */
const group = ([title, entries]) =>
  html`<section>
    <h3>${title}</h3>
    <dl>${entries.map(line)}</dl>
  </section>`;

export class KeyGuide {
  #dialog;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#dialog = new Dialog('key-guide', TITLE, redraw);
  }

  open = () => this.#dialog.open();

  button() {
    return iconButton(CircleQuestionMark, TITLE, this.open, { command: 'guide' });
  }

  dialog() {
    return this.#dialog.render(
      () => html`<div class="groups">${Object.entries(GROUPS).map(group)}</div>`,
    );
  }
}

export const keyHints = () => html`<dl class="key-hints">${HINTS.map(line)}</dl>`;
