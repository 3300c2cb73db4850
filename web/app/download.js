import { fileName } from './text.js';

/** @import { Report } from './types.js' */

/** Time for the browser to begin reading the blob. */
const URL_LIFE_MS = 60_000;

/** Saves to the user's disk. @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

/** The first model's name with another ending. @param {Report | null} report @param {string} ending Such as `.png`. */
export const downloadName = (report, ending) =>
  (fileName(report?.models[0] ?? '').replace(/\.[^.]*$/, '') || 'model') + ending;
