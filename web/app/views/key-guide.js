import { html } from 'lit';
import { CircleQuestionMark } from 'lucide';
import { SHORTCUTS } from '../shortcuts.js';
import { Dialog } from './dialog.js';
import { iconButton } from './icons.js';

/** @import { Options } from '../../element/options.js' */
/** @typedef {{ action: string, key?: string, gesture?: string }} Entry */

const TITLE = 'Keys and gestures';

/** @type {Record<string, Entry[]>} */
const GROUPS = {
  Mouse: [
    { action: 'Orbit', gesture: 'Drag' },
    { action: 'Look', gesture: 'Right-drag' },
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
const { fly, rise, frame, release } = SHORTCUTS.Camera;
const LOOK = { action: 'Look', gesture: 'Drag' };
/** For the status bar. @type {Record<Options['controls'], Entry[]>} */
const HINTS = {
  orbit: [...GROUPS.Mouse.slice(0, 2), fly, rise, frame],
  fps: [LOOK, fly, rise, frame, release],
  walk: [
    LOOK,
    { ...fly, action: 'Walk' },
    { key: 'Shift', action: 'Run' },
    { key: 'Space', action: 'Jump' },
    release,
  ],
  none: [],
};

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

/** @param {Options} options */
export const keyHints = ({ controls }) =>
  html`<dl class="key-hints">${HINTS[controls].map(line)}</dl>`;
