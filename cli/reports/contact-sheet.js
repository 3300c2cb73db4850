// The results as one page of thumbnails, the worst first. It needs no script and no server.
import { readFileSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { escapeMarkup } from './markup.js';
import { problemsOf } from './results.js';
import { contentsOf, summaryLine } from './text.js';

/** @import { Result, Run, Status } from './results.js' */

/** @type {Status[]} */
const WORST_FIRST = ['refused', 'blank', 'warned', 'ok'];
/** In characters, which may take four of a file name's 255 bytes. */
const LONGEST_STEM = 60;

/** Gives a function that names each model's thumbnail: safely, and never twice alike. */
export function thumbnailNamer() {
  const taken = new Set();
  return (/** @type {string} */ model) => {
    const safe = basename(model).replace(/[^\p{L}\p{N}._-]/gu, '_');
    const stem = [...safe.normalize()].slice(0, LONGEST_STEM).join('');
    let name = `${stem}.png`;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}.png`;
    taken.add(name.toLowerCase());
    return name;
  };
}

/** @param {Result} result */
function picture({ thumbnail, file }) {
  if (!thumbnail) return '<div class="picture">No picture</div>';
  const url = encodeURIComponent(thumbnail);
  return `<a href="${url}"><img class="picture" src="${url}" alt="${escapeMarkup(file)}" loading="lazy"></a>`;
}

/** @param {Result} result */
function problemList(result) {
  const items = problemsOf(result).map(({ message }) => `<li>${escapeMarkup(message)}</li>`);
  if (!items.length) return '';
  return `<details${result.passed ? '' : ' open'}><summary>Why</summary><ul>${items.join('')}</ul></details>`;
}

/** @param {Result} result */
const card = (result) => `<article class="${result.status}">
  ${picture(result)}
  <h2>${escapeMarkup(posix.basename(result.file))}</h2>
  <p class="folder">${escapeMarkup(posix.dirname(result.file))}</p>
  <p><strong>${result.status}</strong> ${contentsOf(result)}</p>
  ${problemList(result)}
</article>`;

/** @param {Run} run */
export function contactSheet(run) {
  const sorted = WORST_FIRST.flatMap((status) =>
    run.models.filter((result) => result.status === status),
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>plinth check</title>
<style>
${readFileSync(new URL('contact-sheet.css', import.meta.url), 'utf8')}</style>
<header><h1>plinth check</h1><p>${summaryLine(run)}</p></header>
<main>
${sorted.map(card).join('\n')}
</main>
</html>
`;
}
