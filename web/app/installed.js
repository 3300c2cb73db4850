// What makes the page an installed app: the copy for offline use, and files from the system.

/** @import { LocalFile } from './types.js' */
/** @typedef {{ setConsumer(take: (launch: { files: FileSystemFileHandle[] }) => void): void }} LaunchQueue */

const WORKER = 'service-worker.js';

/** The worker's text changes with every version. Null while offline. */
const publishedVersion = () =>
  fetch(WORKER, { cache: 'no-cache' })
    .then((response) => response.text())
    .catch(() => null);

/**
 * Keeps a copy of the app for offline use.
 * @param {() => void} onOutdated Called if a new version comes out while the page is open.
 */
export async function keepOfflineCopy(onOutdated) {
  // The page came from the network if there was one, so it may be newer than the stored copy.
  const ownVersion = await publishedVersion();
  navigator.serviceWorker.addEventListener('controllerchange', async () => {
    if ((await publishedVersion()) !== ownVersion) onOutdated();
  });
  const registration = await navigator.serviceWorker.register(WORKER);
  // An installed app may stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

/** Files that the system opens with the app. @param {(files: Promise<LocalFile[]>) => void} listener */
export function onLaunch(listener) {
  const { launchQueue } = /** @type {{ launchQueue?: LaunchQueue }} */ (window);
  const read = async (/** @type {FileSystemFileHandle} */ handle) => ({
    path: handle.name,
    blob: await handle.getFile(),
  });
  launchQueue?.setConsumer(({ files }) => {
    if (files.length > 0) listener(Promise.all(files.map(read)));
  });
}
