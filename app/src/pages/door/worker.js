// The door's service worker. When the site does not answer, it serves the page and the files that the door has kept.
// It keeps nothing itself: app/src/islands/door/cache.rs fills one cache for each door, named by the page's path.

/* global self, caches, fetch, setTimeout, Response, URL */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MILLISECONDS = 5000;

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && /^\/door(\/[\da-f-]{36})?$/.test(path)) event.respondWith(page(request, path));
  else if (/^\/(pkg|assets)\//.test(path)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});

/**
 * @param {Request} request
 * @param {string} path
 */
async function page(request, path) {
  const standIn = path === "/door" ? await toLatestDoor() : await kept(path);
  if (!standIn) return fetch(request);
  /** @type {Promise<undefined>} */
  const patience = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MILLISECONDS));
  const answer = await Promise.race([fetch(request).catch(() => undefined), patience]);
  return answer && answer.status < 500 ? answer : standIn;
}

async function toLatestDoor() {
  const door = (await caches.keys()).findLast((name) => name.startsWith("/door/"));
  return door ? Response.redirect(door) : undefined;
}

/** @param {Request | string} request */
function kept(request) {
  return caches.match(request, { ignoreVary: true });
}
