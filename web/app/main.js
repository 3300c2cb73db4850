// The app's entry: joins the viewer, the user's files and the link to the views around them.

import { html, render } from 'lit';
import { find } from '../page/dom.js';
import { acceptDrops } from '../page/drop-target.js';
import { keepFocusOn } from './focus.js';
import { followAppLink } from './app-link.js';
import { reloadOnChange } from './live-reload.js';
import { droppedFiles, onFilesChosen } from './local-files.js';
import { modelTitle } from './text.js';
import { Theme } from './theme.js';
import { dropOverlay, dropZone } from './views/drop-zone.js';
import { keyGuide, keyHints } from './views/key-guide.js';
import { errorNotice, progressNotice } from './views/notices.js';
import { ProblemsPanel } from './views/problems-panel.js';
import { statusLine } from './views/status-line.js';
import { toolbar } from './views/toolbar.js';
import { viewMenu } from './views/view-menu.js';
import { Workspace } from './workspace.js';

/** @import { Viewer } from './types.js' */

/** @param {Viewer} viewer */
function startApp(viewer) {
  const workspace = new Workspace(viewer, redraw);
  const theme = new Theme(applyTheme);
  const problems = new ProblemsPanel(redraw, chooseForSlot);
  const restoreFocus = keepFocusOn(viewer);
  const choosers = {
    files: () => find('#file-chooser').click(),
    folder: () => find('#folder-chooser').click(),
  };
  /** The missing file whose stand-in is being chosen, as the model writes it. */
  let slot = '';
  let isDrawDue = false;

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
    render([toolbar(choosers, theme), viewMenu(workspace), keyGuide()], find('#toolbar'));
    render(
      html`${problems.panel()}
        <div class="notices" ?hidden=${!workspace.canShowModels}>
          ${error && errorNotice(error, () => workspace.dismissError())}
          ${progress ? progressNotice(progress, () => workspace.cancel()) : null}
          ${report || progress ? null : dropZone(choosers)}
        </div>
        ${dropOverlay(report !== null)}`,
      find('#panels'),
    );
    render([statusLine(workspace), problems.button(), keyHints()], find('#status-bar'));
    restoreFocus();
  }

  onFilesChosen(find('#file-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#folder-chooser'), (files) => workspace.take(files));
  onFilesChosen(find('#slot-chooser'), ([{ blob }]) => workspace.add([{ path: slot, blob }]));
  acceptDrops((transfer) =>
    droppedFiles(transfer).then(
      (files) => workspace.take(files),
      (error) => workspace.showError('That folder could not be read', error.message),
    ),
  );
  applyTheme();
  followAppLink(viewer, workspace);
  reloadOnChange(workspace);
}

customElements.whenDefined('plinth-viewer').then(() => startApp(find('plinth-viewer')));
