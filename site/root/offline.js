// The service worker, which keeps a whole version of the app for use without a network.
// The site's copy of this file starts with VERSION, that version's folder, and its FILES.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
/** A version's cache is named by its folder's address, and so is the lock that its tabs hold. */
const folder = `${scope}${VERSION}/`;

async function install() {
  const cache = await caches.open(folder);
  await cache.addAll([...FILES.map((file) => folder + file), "manifest.json", "icon-192.png", "icon-512.png"]);
  // Open tabs go on with the files of their own version, so there is nothing to wait for.
  await worker.skipWaiting();
}

/** Drops the versions that no tab has open. */
async function tidy() {
  // That one's cache is still being filled.
  if (worker.registration.installing || worker.registration.waiting) return;
  const { held = [] } = await navigator.locks.query();
  for (const name of await caches.keys()) {
    const isOurs = name.startsWith(`${scope}app-`);
    if (isOurs && name !== folder && !held.some((lock) => lock.name === name)) await caches.delete(name);
  }
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = [scope, `${scope}index.html`].includes(origin + pathname);
  const kept = await caches.match(isPage ? `${folder}index.html` : request.url, { ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and a page may not come by a redirect that it did not follow itself.
  return isPage ? new Response(kept.body, { headers: { "content-type": "text/html; charset=utf-8" } }) : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(Promise.all([worker.clients.claim(), tidy()])));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) => event.source?.postMessage(folder));
