import { followLink } from '../page/follow-link.js';

/** @import { Viewer } from './types.js' */
/** @import { Workspace } from './workspace.js' */

/** Opens what the link names, or else the demo. @param {Viewer} viewer @param {Workspace} workspace */
export const followAppLink = (viewer, workspace) =>
  followLink(viewer, {
    setOptions: (options) => workspace.preferences.apply(options),
    open: ({ models, camera, options }) =>
      models.length > 0
        ? workspace.open(models)
        : workspace.openDemo(!camera.eye && !('autoRotate' in options)),
    reopen: () => workspace.reopen(),
    showFaults(faults) {
      if (faults.length > 0) workspace.showError('Part of the link was ignored', faults.join('; '));
      else workspace.dismissError();
    },
  });
