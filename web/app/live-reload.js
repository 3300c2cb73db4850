// Under `plinth view`, which adds `?watch` to the address, reopens the model when its files change.

import { parseLink } from '../page/link.js';

/** @import { Workspace } from './workspace.js' */

/** @param {Workspace} workspace */
export function reloadOnChange(workspace) {
  if (!new URLSearchParams(location.search).has('watch')) return;
  /** @type {EventSource | undefined} */
  let changes;
  let shownVersion = '';

  /** @param {MessageEvent<string>} event */
  function onVersion({ data: version }) {
    const isNews = shownVersion && version !== shownVersion;
    shownVersion = version;
    if (!isNews) return;
    if (workspace.report) workspace.reopen();
    else workspace.open(parseLink(location.hash).models);
  }

  // A browser allows six connections to a server, so a hidden tab gives up its own.
  function listenWhileVisible() {
    changes?.close();
    if (document.hidden && shownVersion) return;
    changes = new EventSource('changes');
    changes.onmessage = onVersion;
  }

  document.addEventListener('visibilitychange', listenWhileVisible);
  listenWhileVisible();
}
