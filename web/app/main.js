// The app's entry: joins the viewer, the user's files and the link to the views around them.

import { html, render } from 'lit';
import { find } from '../page/dom.js';
import { acceptDrops } from '../page/drop-target.js';
import { keepFocusOn } from './focus.js';
import { followAppLink } from './app-link.js';
import { reloadOnChange } from './live-reload.js';
import { keepOfflineCopy, onLaunch } from './installed.js';
import { droppedFiles, onFilesChosen } from './local-files.js';
import { modelTitle } from './text.js';
import { Theme } from './theme.js';
import { dropOverlay, dropZone } from './views/drop-zone.js';
import { keyGuide, keyHints } from './views/key-guide.js';
import { errorNotice, progressNotice, updateNotice } from './views/notices.js';
import { ProblemsPanel } from './views/problems-panel.js';
import { ShareDialog } from './views/share-dialog.js';
import { statusLine } from './views/status-line.js';
import { toolbar } from './views/toolbar.js';
import { viewMenu } from './views/view-menu.js';
import { Workspace } from './workspace.js';

/** @import { LocalFile, Viewer } from './types.js' */

/** @param {Viewer} viewer */
function startApp(viewer) {
  const workspace = new Workspace(viewer, redraw);
  const theme = new Theme(applyTheme);
  const problems = new ProblemsPanel(redraw, chooseForSlot);
  const share = new ShareDialog(viewer, workspace, redraw);
  const restoreFocus = keepFocusOn(viewer);
  const choosers = {
    files: () => find('#file-chooser').click(),
    folder: () => find('#folder-chooser').click(),
  };
  /** The missing file whose stand-in is being chosen, as the model writes it. */
  let slot = '';
  let isDrawDue = false;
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
      [toolbar(choosers, theme), viewMenu(workspace), share.button(), keyGuide()],
      find('#toolbar'),
    );
    render(
      html`${problems.panel()}
        <div class="notices" ?hidden=${!workspace.canShowModels}>
          ${offersUpdate ? updateNotice(() => offerUpdate(false)) : null}
          ${error && errorNotice(error, () => workspace.dismissError())}
          ${progress ? progressNotice(progress, () => workspace.cancel()) : null}
          ${report || progress ? null : dropZone(choosers)}
        </div>
        ${dropOverlay(report !== null)} ${share.dialog()}`,
      find('#panels'),
    );
    render([statusLine(workspace), problems.button(), keyHints()], find('#status-bar'));
    restoreFocus();
  }

  onFilesChosen(find('#file-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#folder-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#slot-chooser'), ([{ blob }]) => workspace.add([{ path: slot, blob }]));
  acceptDrops((transfer) => takeWhenRead(droppedFiles(transfer), 'That folder could not be read'));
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
