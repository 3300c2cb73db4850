// The one table of the app's keys. It yields the key guide and the keys in tooltips.
// Q and Z stay free, since on a French keyboard they are where A and W would be.
import { OPTIONS } from '../element/options.js';

/** @typedef {{ key: string, action: string }} Shortcut `key` may be several, with spaces. */

/** @type {Record<string, string>} */
const DISPLAY_NAMES = {
  shaded: 'Shaded',
  unlit: 'Unlit',
  wireframe: 'Wireframe',
  edges: 'Edges',
  normals: 'Normals',
  uv: 'UV',
  facing: 'Facing',
};

/** The display modes by value, in the order of their digit keys. */
export const DISPLAYS = Object.fromEntries(
  (OPTIONS.display.values ?? []).map((value) => [value, DISPLAY_NAMES[value]]),
);

/** By heading, then by the name of the command. @type {Record<string, Record<string, Shortcut>>} */
export const SHORTCUTS = {
  // The element handles these itself.
  Camera: {
    fly: { key: 'W A S D', action: 'Move' },
    rise: { key: 'Space Shift', action: 'Up, down' },
    speed: { key: '- =', action: 'Slower, faster' },
    orbit: { key: '← ↑ ↓ →', action: 'Orbit' },
    zoom: { key: 'PgUp PgDn', action: 'Zoom' },
    frame: { key: 'F', action: 'Frame' },
    reset: { key: 'Home', action: 'Reset' },
    release: { key: 'Esc', action: 'Free the pointer' },
  },
  Panels: {
    view: { key: 'V', action: 'View' },
    parts: { key: 'P', action: 'Parts' },
    materials: { key: 'T', action: 'Materials' },
    measure: { key: 'M', action: 'Measure' },
    section: { key: 'X', action: 'Section' },
    check: { key: 'C', action: 'Check' },
    export: { key: 'E', action: 'Export' },
    light: { key: 'L', action: 'Light' },
    objects: { key: 'B', action: 'Objects' },
  },
  View: {
    ...Object.fromEntries(
      Object.entries(DISPLAYS).map(([value, action], index) => [
        value,
        { key: `${index + 1}`, action },
      ]),
    ),
    controls: { key: '9', action: 'Next controls' },
    projection: { key: '0', action: 'Projection' },
    grid: { key: 'G', action: 'Grid' },
  },
  Tools: {
    hide: { key: 'H', action: 'Hide selection' },
    isolate: { key: 'I', action: 'Isolate selection' },
    showAll: { key: 'U', action: 'Show all parts' },
    distance: { key: 'R', action: 'Measure a distance' },
    path: { key: 'Y', action: 'Measure a path' },
    angle: { key: 'N', action: 'Measure an angle' },
    area: { key: 'J', action: 'Measure an area' },
  },
  App: {
    open: { key: 'O', action: 'Open files' },
    picture: { key: 'K', action: 'Save a picture' },
    guide: { key: '/', action: 'Keys and gestures' },
  },
};

const ALL = Object.values(SHORTCUTS).flatMap(Object.entries);

/** @param {string | undefined} command @returns {string | undefined} */
export const keyOf = (command) => ALL.find(([name]) => name === command)?.[1].key;

/** @param {string} key */
const commandOf = (key) => ALL.find(([, shortcut]) => shortcut.key === key)?.[0];

/** Whether letters and digits mean something to it. @param {unknown} target */
export const takesText = (target) =>
  target instanceof Element &&
  target.matches(
    'textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color])',
  );

/** @param {Record<string, () => void>} commands By name. */
export function listenForShortcuts(commands) {
  addEventListener('keydown', (event) => {
    const { key, code, ctrlKey, metaKey, altKey, repeat, defaultPrevented } = event;
    if (ctrlKey || metaKey || altKey || repeat || defaultPrevented) return;
    if (takesText(event.composedPath()[0]) || document.querySelector('dialog:modal')) return;
    // By position where the layout has no Latin letter there, or needs Shift for a digit.
    const typed = /^[a-z\d/]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, '');
    const command = commands[commandOf(typed === 'Slash' ? '/' : typed) ?? ''];
    if (!command) return;
    event.preventDefault();
    command();
  });
}
