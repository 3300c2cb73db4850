import { printable } from '../terminal.js';

/** Text for HTML or XML, in an element or a quoted attribute. @param {string} text */
export const escapeMarkup = (text) =>
  printable(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd') // XML has no way to write these.
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
