// What the commands write for people. Names come from strangers' files, so they are made harmless.

/** Without control characters, which a terminal would obey. @param {string} text */
export const printable = (text) => text.replace(/\p{Cc}/gu, '\ufffd');

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Replaces the passing last line of a terminal. A log gets none. @param {string} text */
export function showStatus(text) {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.clearLine(1);
  stderr.write(printable(text).slice(0, (stderr.columns || 80) - 1));
}
