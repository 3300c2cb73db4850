import { parseLink } from './link.js';

/** @import { PlinthViewer } from '../element/plinth-viewer.js' */
/** @import { Link } from './link.js' */
/**
 * The page that follows links. Opening frames the model, so `open` and `reopen` resolve when the
 * link's camera may be assigned, to whether it should be.
 * @typedef {object} Follower
 * @property {(options: object) => void} setOptions
 * @property {(link: Link) => Promise<boolean>} open
 * @property {() => Promise<boolean>} reopen
 * @property {(faults: string[]) => void} showFaults Called for every link.
 */

/**
 * Shows what the link asks for, now and whenever it changes.
 * @param {PlinthViewer} viewer
 * @param {Follower} follower
 */
export function followLink(viewer, follower) {
  const defaults = Object.entries(viewer.options);
  const defaultAlt = viewer.getAttribute('alt') ?? '';
  /** @type {Link | null} */
  let current = null;
  let opening = Promise.resolve(true);

  async function follow() {
    const previous = current;
    const link = (current = parseLink(location.hash));
    // Options that only the previous link set go back; those from elsewhere stay.
    const undone = defaults.filter(([name]) => previous && name in previous.options);
    follower.setOptions({ ...Object.fromEntries(undone), ...link.options });
    viewer.setAttribute('alt', link.alt || defaultAlt);

    if (link.models.join('\n') !== previous?.models.join('\n')) opening = follower.open(link);
    else if (link.options.encoding !== previous.options.encoding) opening = follower.reopen();
    follower.showFaults(link.faults);
    const camera = {
      ...(previous?.camera.projection && { projection: 'perspective' }),
      ...link.camera,
    };
    if ((await opening) && link === current && Object.keys(camera).length > 0)
      Object.assign(viewer, { camera });
  }

  addEventListener('hashchange', follow);
  follow();
}
