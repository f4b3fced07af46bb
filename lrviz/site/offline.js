// The service worker, which keeps a copy of the site for when there is no network.

const service = /** @type {any} */ (self);
// Several sites may share one host, each under its own path.
const CACHE_PREFIX = `lrviz ${service.registration.scope} `;
const CACHE = CACHE_PREFIX + SITE.version;

/** A page's query says what to show, and is no part of its file's name. @param {string} address */
const pageFile = (address) => new URL(address).pathname.replace(/\/$/, "/index.html");

async function precache() {
  // Pyodide asks for its own files, which have their version in their folder's name.
  const files = SITE.files.map((name) => (name.includes("/") ? name : `${name}?${SITE.version}`));
  const pages = SITE.pages.map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll([...files, ...pages]);
  service.skipWaiting();
}

async function deleteOldCaches() {
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  await service.clients.claim();
}

/** A page comes from the network if it can, since it names the version of all else. @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode === "navigate") {
    return fetch(request, { cache: "no-cache" }).catch(async () => {
      const { pathname, search } = new URL(request.url);
      if (/\/(lessons|exercise)$/.test(pathname)) return Response.redirect(`${pathname}/${search}`);
      const cached = await cache.match(pageFile(request.url));
      // A copy, since a browser refuses a cached page that the host had redirected.
      return cached ? new Response(cached.body, cached) : Response.error();
    });
  }
  const cached = await cache.match(request);
  if (cached) return cached;
  const fetched = await fetch(request);
  if (fetched.ok) cache.put(request, fetched.clone());
  return fetched;
}

service.oninstall = (/** @type {any} */ event) => event.waitUntil(precache());
service.onactivate = (/** @type {any} */ event) => event.waitUntil(deleteOldCaches());
service.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(service.registration.scope)) event.respondWith(answer(event.request));
};
