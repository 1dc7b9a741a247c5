// The service worker. The server puts RELEASE above this text, so each upgrade is a new worker.

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;

async function storeRelease() {
  const cache = await caches.open(RELEASE.version);
  await cache.addAll(["/", ...RELEASE.files]);
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name !== RELEASE.version);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request | string} request */
const stored = (request) => caches.match(request, { ignoreVary: true });

/**
 * The server's page names the current release, so it comes first; the stored one serves when it is away.
 * @param {Request} request
 */
async function freshPage(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  return answer instanceof Response && answer.ok ? answer : ((await stored("/")) ?? fresh);
}

/** @param {Notification} notification Its data is the address of the table that calls. */
async function answerCall(notification) {
  notification.close();
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find(({ url }) => url === notification.data);
  await (tab ? tab.focus() : worker.clients.openWindow(notification.data));
}

worker.addEventListener("notificationclick", (event) => event.waitUntil(answerCall(event.notification)));
worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (path.startsWith("/assets/")) event.respondWith(stored(request).then((hit) => hit ?? fetch(request)));
  else if (new RegExp(RELEASE.pages).test(path)) event.respondWith(freshPage(request));
});
