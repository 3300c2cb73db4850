// Keeps one whole version of the app for when there is no network. With a network every file comes
// from it, so a rebuild or a new release shows at the next load. It answers for nothing but the
// app's own files: a model is never stored.

/* global APP */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the site may share the origin, and so its caches. */
const PREFIX = `plinth ${scope} `;
const CACHE = PREFIX + APP.version;
const URLS = APP.files.map((path) => new URL(path, scope).href);

/** All or nothing: a failure leaves the earlier version in place. */
async function storeVersion() {
  const cache = await caches.open(CACHE);
  await cache.addAll(URLS.map((url) => new Request(url, { cache: 'no-cache' })));
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request @param {string} url */
async function answer(request, url) {
  try {
    // Revalidated, or the browser's own cache could mix two versions.
    return await fetch(request, { cache: 'no-cache' });
  } catch (error) {
    const stored = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
    if (!stored) throw error;
    // Some hosts redirect index.html, and a page may not be answered with a redirected response.
    return new Response(stored.body, stored);
  }
}

worker.addEventListener('install', (event) => event.waitUntil(storeVersion()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  if (request.method === 'GET' && URLS.includes(url)) event.respondWith(answer(request, url));
});
