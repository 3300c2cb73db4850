// The entry of embed.html. It is bundled with the element, so that the frame needs one script.
import '../element/plinth-viewer.js';
import { isSideFile } from '../loader/file-kinds.js';
import { find } from '../page/dom.js';
import { acceptDrops } from '../page/drop-target.js';
import { followLink } from '../page/follow-link.js';
import { Exhibit } from './exhibit.js';
import { answerParent } from './messages.js';

/** @import { PlinthViewer, Sources } from '../element/plinth-viewer.js' */

/**
 * Constructed, which saves a request and suits a strict Content-Security-Policy. The root keeps the
 * default colour scheme: a frame whose scheme is not its host's is painted opaque.
 */
const STYLE = `
main { color-scheme: light dark; color: CanvasText }
h1 { position: fixed; clip-path: inset(50%) }
plinth-viewer { position: fixed; inset: 0; height: auto }
p { position: fixed; inset: 1em; height: fit-content; margin: auto; max-width: 32em; padding: 1em;
  border-radius: 8px; background: Canvas; font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
progress { position: fixed; inset: 0; width: 100%; height: 6px }
p:empty { display: none }`;

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
document.adoptedStyleSheets = [sheet];

/** @type {PlinthViewer} */
const viewer = find('plinth-viewer');
const exhibit = new Exhibit(viewer, find('p'), find('progress'));
/** A failure is already on show, and has been sent as an event. */
const ignore = () => {};

/** @param {Sources} [sources] */
async function show(sources) {
  (sources ? exhibit.load(sources) : exhibit.clear()).catch(ignore);
  await exhibit.turn;
  return true;
}

if (parent !== window) answerParent(viewer, exhibit);
followLink(viewer, {
  setOptions: (options) => viewer.set(options),
  open: ({ models }) => show(models.length > 0 ? models : undefined),
  reopen: () => show(exhibit.sources),
  showFaults: (faults) => faults.forEach((fault) => console.warn(`Ignored in the link: ${fault}`)),
});
acceptDrops(({ files: [...files] }) => {
  if (viewer.report && files.every(({ name }) => isSideFile(name)))
    exhibit.add(files).catch(ignore);
  else show(files);
});
