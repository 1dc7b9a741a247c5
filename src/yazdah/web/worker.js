// The service worker. The server puts RELEASE above this text, so each upgrade is a new worker.

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;
const HOME = new URL("./", location.href);
// Other sites may share the origin, and with it the caches.
const OURS = `yazdah ${HOME.pathname} `;
const [PAGE_CACHE, ENGINE_CACHE] = [OURS + RELEASE.version, `${OURS}engine`];
/** In the engine's cache, once it has been whole. From then on an upgrade brings its own engine along. */
const WANTED = new URL("engine/wanted", HOME).href;
/** The key of each of the engine's files, by its address. */
const ENGINE = new Map(
  Object.entries(RELEASE.engine).map(([path, digest]) => [
    new URL(path, HOME).href,
    new URL(`engine/${digest}`, HOME).href,
  ]),
);

/** @param {string} address @param {string} key */
async function engineFile(address, key) {
  const cache = await caches.open(ENGINE_CACHE);
  const found = await cache.match(key, { ignoreVary: true });
  // Without its old address, from which a module would reckon those that it imports.
  if (found) return new Response(found.body, found);
  const answer = await fetch(address);
  if (answer.ok) await cache.put(key, answer.clone()).catch(() => {});
  return answer;
}

/**
 * Resolves to whether all of it is stored. A download that is cut short goes on from there.
 * @param {boolean} download
 */
async function storeEngine(download) {
  const cache = await caches.open(ENGINE_CACHE);
  const missing = async () => {
    const keys = new Set((await cache.keys()).map(({ url }) => url));
    return [...ENGINE].filter(([, key]) => !keys.has(key));
  };
  // One at a time, so that a slow connection still has room for the match in play.
  for (const [address, key] of download ? await missing() : []) await engineFile(address, key);
  if ((await missing()).length > 0) return false;
  await cache.put(WANTED, new Response());
  return true;
}

async function storeRelease() {
  const cache = await caches.open(PAGE_CACHE);
  await cache.addAll([new Request(HOME, { cache: "no-cache" }), ...RELEASE.files]);
  // Until this release is whole, the last one goes on serving.
  if ((await caches.match(WANTED)) && !(await storeEngine(true))) throw new Error("the engine did not arrive");
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const isOurs = (/** @type {string} */ name) =>
    name.startsWith(OURS) || (HOME.pathname === "/" && /^[0-9a-f]{12}$/.test(name));
  const others = (await caches.keys()).filter((name) => isOurs(name) && name !== PAGE_CACHE && name !== ENGINE_CACHE);
  const [engine, needed] = [await caches.open(ENGINE_CACHE), new Set([WANTED, ...ENGINE.values()])];
  const outdated = (await engine.keys()).filter(({ url }) => !needed.has(url));
  await Promise.all([...others.map((name) => caches.delete(name)), ...outdated.map((key) => engine.delete(key))]);
  await worker.clients.claim();
}

/** @param {Request | URL} request */
const stored = (request) => caches.match(request, { cacheName: PAGE_CACHE, ignoreVary: true });

/**
 * With no network, another release's file is as good as gone, and its page then loads this one.
 * @param {Request} request @param {string} path
 */
async function pageFile(request, path) {
  const isOwn = path.startsWith(`/assets/${RELEASE.version}/`);
  return (
    (await stored(request)) ??
    fetch(request).catch(() => (isOwn ? Response.error() : new Response(null, { status: 404 })))
  );
}

/**
 * The server's page names the current release, so it comes first; the stored one serves when it is away.
 * @param {Request} request
 */
async function freshPage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  return answer instanceof Response && answer.ok ? answer : ((await stored(HOME)) ?? fresh);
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
worker.addEventListener("message", (event) =>
  event.waitUntil(
    storeEngine(event.data)
      .catch(() => false)
      .then((isWhole) => event.ports[0].postMessage(isWhole)),
  ),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [path, key] = [new URL(request.url).pathname.slice(HOME.pathname.length - 1), ENGINE.get(request.url)];
  if (key) event.respondWith(engineFile(request.url, key));
  else if (path.startsWith("/assets/")) event.respondWith(pageFile(request, path));
  else if (new RegExp(RELEASE.pages).test(path)) event.respondWith(freshPage(request));
});
