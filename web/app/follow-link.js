import { parseLink } from './link.js';

/** @import { Link } from './link.js' */
/** @import { Viewer } from './types.js' */
/** @import { Workspace } from './workspace.js' */

const TITLE = 'Part of the link was ignored';

/**
 * Shows what the link asks for, now and whenever it changes.
 * @param {Viewer} viewer
 * @param {Workspace} workspace
 */
export function followLink(viewer, workspace) {
  const defaults = Object.entries(viewer.options);
  /** @type {Link | null} */
  let current = null;
  let opening = Promise.resolve(true);

  async function follow() {
    const previous = current;
    const link = (current = parseLink(location.hash));
    // Options that only the previous link set go back; those from the menu stay.
    const undone = defaults.filter(([name]) => previous && name in previous.options);
    workspace.setOptions({ ...Object.fromEntries(undone), ...link.options });

    if (link.models.join('\n') !== previous?.models.join('\n')) {
      const mayTurn = !link.camera && !('autoRotate' in link.options);
      opening = link.models.length > 0 ? workspace.open(link.models) : workspace.openDemo(mayTurn);
    } else {
      if (link.options.encoding !== previous.options.encoding) opening = workspace.reopen();
      workspace.dismissError();
    }
    if (link.faults.length > 0) workspace.showError(TITLE, link.faults.join('; '));
    // Opening frames the model, so the link's camera has to come after it.
    if ((await opening) && link === current && link.camera)
      viewer.camera = { ...viewer.camera, ...link.camera };
  }

  const followSafely = () => follow().catch((error) => workspace.showError(TITLE, error.message));
  addEventListener('hashchange', followSafely);
  followSafely();
}
