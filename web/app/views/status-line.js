import { html } from 'lit';
import { formatBytes, formatDuration, modelTitle, plural } from '../text.js';

/** @import { Report } from '../types.js' */
/** @import { Workspace } from '../workspace.js' */

/** @param {Report} report @param {number | null} milliseconds */
function facts({ triangles, lines, points, bytes }, milliseconds) {
  const counts = Object.entries({ triangle: triangles, line: lines, point: points });
  return [
    ...counts.filter(([, count]) => count > 0).map(([noun, count]) => plural(count, noun)),
    formatBytes(bytes),
    ...(milliseconds === null ? [] : [formatDuration(milliseconds)]),
  ].join(' · ');
}

/** @param {Workspace} workspace */
export function statusLine({ report, demoReport, loadMilliseconds, progress }) {
  // Once the new model shows, the facts of the old one would seem to be about it.
  const shown = progress?.visible ? null : (report ?? demoReport);
  return html`
    <p class="status" role="status">
      ${
        shown &&
        html`<strong>${report ? modelTitle(report.models) : 'Demo cube'}</strong>
          <span class="muted">${facts(shown, loadMilliseconds)}</span>`
      }
    </p>
  `;
}
