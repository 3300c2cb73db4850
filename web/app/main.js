// The app's entry: joins the viewer, the user's files and the link to the views around them.

import { html, render } from 'lit';
import { find } from '../page/dom.js';
import { acceptDrops } from '../page/drop-target.js';
import { Bench } from './bench.js';
import { keepFocusOn } from './focus.js';
import { followAppLink } from './app-link.js';
import { reloadOnChange } from './live-reload.js';
import { keepOfflineCopy, onLaunch } from './installed.js';
import { droppedFiles, onFilesChosen } from './local-files.js';
import { Settings } from './settings.js';
import { listenForShortcuts } from './shortcuts.js';
import { modelTitle } from './text.js';
import { Theme } from './theme.js';
import { dropOverlay, dropZone } from './views/drop-zone.js';
import { Gallery } from './views/gallery.js';
import { KeyGuide, keyHints } from './views/key-guide.js';
import { errorNotice, progressNotice, updateNotice } from './views/notices.js';
import { PictureDialog } from './views/picture-dialog.js';
import { ProblemsPanel } from './views/problems-panel.js';
import { rail, sidePanel } from './views/rail.js';
import { ShareDialog } from './views/share-dialog.js';
import { statusLine } from './views/status-line.js';
import { toolbar } from './views/toolbar.js';
import { showTooltips } from './views/tooltip.js';
import { Workspace } from './workspace.js';

/** @import { LocalFile, Viewer } from './types.js' */

/** @param {Viewer} viewer */
function startApp(viewer) {
  let isDrawDue = false;
  const settings = new Settings();
  const workspace = new Workspace(viewer, settings, redraw);
  const theme = new Theme(settings, applyTheme);
  const bench = new Bench(viewer, workspace, settings, redraw);
  const gallery = new Gallery(bench);
  const guide = new KeyGuide(redraw);
  const picture = new PictureDialog(bench);
  const problems = new ProblemsPanel(redraw, chooseForSlot);
  const share = new ShareDialog(viewer, workspace, redraw);
  const restoreFocus = keepFocusOn(viewer);
  const choosers = {
    files: () => find('#file-chooser').click(),
    folder: () => find('#folder-chooser').click(),
  };
  /** The missing file whose stand-in is being chosen, as the model writes it. */
  let slot = '';
  let offersUpdate = false;

  /** @param {boolean} offers */
  function offerUpdate(offers) {
    offersUpdate = offers;
    redraw();
  }

  /** @param {Promise<LocalFile[]>} files @param {string} failure */
  function takeWhenRead(files, failure) {
    files.then(
      (read) => workspace.take(read),
      (error) => workspace.showError(failure, error.message),
    );
  }

  /** @param {string} missing */
  function chooseForSlot(missing) {
    slot = missing;
    find('#slot-chooser').click();
  }

  function applyTheme() {
    workspace.setOptions({}); // Makes the viewer read its background from the style sheet again.
  }

  function redraw() {
    if (isDrawDue) return;
    isDrawDue = true;
    queueMicrotask(draw);
  }

  function draw() {
    isDrawDue = false;
    const { report, progress, error } = workspace;
    document.title = report ? `${modelTitle(report.models)} · Plinth` : 'Plinth';
    problems.show(report?.warnings);
    render(
      [
        toolbar(choosers, gallery.button(), theme),
        picture.button(),
        share.button(),
        guide.button(),
      ],
      find('#toolbar'),
    );
    render(rail(bench), find('#rail'));
    render(sidePanel(bench), find('#side'));
    render(
      html`${problems.panel()}
        <div class="notices" ?hidden=${!workspace.canShowModels}>
          ${offersUpdate ? updateNotice(() => offerUpdate(false)) : null}
          ${error && errorNotice(error, () => workspace.dismissError())}
          ${progress ? progressNotice(progress, () => workspace.cancel()) : null}
          ${report || progress || bench.openPanel ? null : [gallery.strip(), dropZone(choosers)]}
        </div>
        ${dropOverlay(report !== null)} ${picture.dialog()} ${share.dialog()} ${gallery.dialog()}
        ${guide.dialog()}`,
      find('#overlays'),
    );
    const statuses = bench.panels.map((panel) => panel.status?.());
    render(
      [statusLine(workspace), problems.button(), statuses, keyHints(viewer.options)],
      find('#status-bar'),
    );
    restoreFocus();
  }

  onFilesChosen(find('#file-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#folder-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#slot-chooser'), ([{ blob }]) => workspace.add([{ path: slot, blob }]));
  acceptDrops((transfer) => takeWhenRead(droppedFiles(transfer), 'That folder could not be read'));
  listenForShortcuts({
    ...bench.commands,
    open: choosers.files,
    picture: picture.open,
    guide: guide.open,
  });
  showTooltips();
  applyTheme();
  followAppLink(viewer, workspace);
  reloadOnChange(workspace);
  onLaunch((files) => takeWhenRead(files, 'That file could not be read'));
  // The tools are a click away, and changing engines is cheapest before there is a model.
  viewer.equip().catch(() => {});
  // Not while the viewer is still fetching. Plain HTTP and private windows may allow no copy.
  viewer.ready.then(() => keepOfflineCopy(() => offerUpdate(true))).catch(() => {});
}

customElements.whenDefined('plinth-viewer').then(() => startApp(find('plinth-viewer')));
